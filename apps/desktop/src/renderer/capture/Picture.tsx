import { type ComponentProps, useEffect, useState } from "react";

/** An image that exists only in memory. */
export function Picture({ bytes, alt, ...props }: ComponentProps<"img"> & { bytes: Uint8Array<ArrayBuffer> }) {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const url = URL.createObjectURL(new Blob([bytes]));
    setUrl(url);
    return () => URL.revokeObjectURL(url);
  }, [bytes]);
  return <img src={url} alt={alt} draggable={false} {...props} />;
}
