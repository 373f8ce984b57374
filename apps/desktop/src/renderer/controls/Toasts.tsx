import { Button, IconButton } from "./Button.tsx";
import { Icon } from "./Icon.tsx";
import { dismissToast, undoLast, useToasts } from "./toast.ts";

export function Toasts() {
  const toast = useToasts((state) => state.toast);
  return (
    <div className="toasts" role="status" aria-label="Messages">
      {toast && (
        <div className="toast row">
          <Icon name={toast.failed ? "alert" : "tick"} className={toast.failed ? "warn" : "accent"} />
          <p>{toast.text}</p>
          {toast.undo && (
            <Button look="link" onClick={undoLast}>
              Undo
            </Button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={dismissToast} />
        </div>
      )}
    </div>
  );
}
