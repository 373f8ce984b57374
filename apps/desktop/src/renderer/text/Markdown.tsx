// Reports are untrusted. HTML in them is shown as text, images are not fetched, and only web links are links.
import { type MouseEvent, memo, type ReactNode, useState } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { call, isDesktop } from "../bridge/call.ts";
import { Button } from "../controls/Button.tsx";
import { attempt } from "../controls/toast.ts";

/** Text is folded at this length. Parsing much more would hold up a frame, so the unfolded whole stays plain. */
const FOLD_CHARS = 3000;
const HAS_MARKUP = /[\n\\`*_~[<>#|&]|^\s*(?:[-+]|\d+[.)])\s|https?:|www\./;

/** A few thousand signs can nest past the stack, or make a table of a million cells. No real report does. */
const isTangled = (text: string) => /^(?:[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t])){12}|^(?:[^|\n]*\|){20}/m.test(text);

function Link({ href = "", children }: { href?: string; children?: ReactNode }) {
  if (!/^https?:\/\//i.test(href)) return <>{children}</>;
  const open = (event: MouseEvent) => {
    event.preventDefault();
    attempt(() => call("link.open", href));
  };
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer" onClick={isDesktop ? open : undefined}>
      {children || href}
    </a>
  );
}

const Paragraph = ({ children }: { children?: ReactNode }) => <p dir="auto">{children}</p>;
// A heading in a report must not pass for one of the page's own.
const Heading = ({ children }: { children?: ReactNode }) => (
  <Paragraph>
    <b>{children}</b>
  </Paragraph>
);

const COMPONENTS: Components = {
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
  p: Paragraph,
  a: Link,
  img: ({ src, alt }) => <Link href={src}>[image{alt && `: ${alt}`}]</Link>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  section: ({ children }) => <div>{children}</div>,
};

export const Markdown = memo(({ text }: { text: string }) => {
  const [unfolded, setUnfolded] = useState(false);
  const long = text.length > FOLD_CHARS;
  const shown = long && !unfolded ? `${text.slice(0, FOLD_CHARS).toWellFormed()}…` : text;
  return (
    <div className="markdown">
      {unfolded || !HAS_MARKUP.test(shown) || isTangled(shown) ? (
        <p className="verbatim" dir="auto">
          {shown}
        </p>
      ) : (
        <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }]]} components={COMPONENTS}>
          {shown}
        </ReactMarkdown>
      )}
      {long && (
        <Button look="link" onClick={() => setUnfolded(!unfolded)}>
          {unfolded ? "Show less" : "Show all"}
        </Button>
      )}
    </div>
  );
});
