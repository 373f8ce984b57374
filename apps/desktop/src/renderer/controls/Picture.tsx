import { useEffect, useState } from "react";
import { Icon } from "./Icon.tsx";

/** SVG is left out: it is a document, and can hold a script. */
export const isPicture = (name: string) => /\.(png|jpe?g|gif|webp|avif|bmp)$/i.test(name);

/** An attached picture, whose bytes `load` gives as base64. It shows one file for as long as it lives. */
export function Picture({
  load,
  alt,
  className,
  onLoad,
}: {
  load(): Promise<string>;
  alt: string;
  className: string;
  onLoad?(): void;
}) {
  const [address, setAddress] = useState<string | null>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: the file is loaded once
  useEffect(() => {
    const made = load()
      .then((bytes) => URL.createObjectURL(new Blob([Uint8Array.fromBase64(bytes)])))
      .catch(() => null);
    made.then(setAddress);
    return () => void made.then((address) => address && URL.revokeObjectURL(address));
  }, []);

  if (address)
    return (
      <img
        className={className}
        src={address}
        alt={alt}
        decoding="async"
        onLoad={onLoad}
        onError={() => setAddress(null)}
      />
    );
  return (
    <span
      className={`${className} absent`}
      title={address === null ? "This picture is not on this machine, or cannot be read." : undefined}
    >
      {address === null && <Icon name="file" className="meta" />}
    </span>
  );
}
