import { type ComponentProps, type ReactNode, useLayoutEffect, useRef } from "react";
import { IconButton } from "./Button.tsx";
import { Toasts } from "./Toasts.tsx";
import { useToastHost } from "./toast.ts";

type ModalProps = Omit<ComponentProps<"dialog">, "onClose"> & { label: string; onClose(): void };

/** Open for as long as it is rendered. Focus starts at its `data-autofocus` element and goes back afterwards. */
export function Modal({ label, onClose, className = "", children, ...props }: ModalProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const hostsToasts = useToastHost();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className={`dialog ${className}`}
      aria-label={label}
      onCancel={(event) => {
        // A dismissed file chooser inside the dialog sends this event too.
        if (event.target !== ref.current) return;
        event.preventDefault();
        onClose();
      }}
      onMouseDown={({ target }) => target === ref.current && onClose()}
      {...props}
    >
      {children}
      {hostsToasts && <Toasts />}
    </dialog>
  );
}

/** A modal with a title bar. Put its content in a `.dialog-body`, and its buttons in a `.dialog-foot`. */
export function Dialog({
  title,
  beside,
  children,
  ...props
}: Omit<ModalProps, "label"> & { title: string; beside?: ReactNode }) {
  return (
    <Modal label={title} {...props}>
      <div className="bar">
        <h2 className="clip" dir="auto">
          {title}
        </h2>
        {beside}
        <IconButton className="end" icon="close" label="Close" onClick={props.onClose} />
      </div>
      {children}
    </Modal>
  );
}
