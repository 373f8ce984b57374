import { Component, type ReactNode } from "react";
import { Failure } from "../controls/Empty.tsx";

type BoundaryProps = { subject: string | undefined; children: ReactNode };

/** Keeps a fault in one pane from blanking the window. It tries again when its `subject` changes. */
export class Boundary extends Component<BoundaryProps, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  override componentDidUpdate({ subject }: BoundaryProps) {
    if (this.state.error && subject !== this.props.subject) this.setState({ error: undefined });
  }

  override render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <Failure
        title="This could not be shown"
        error={error.message}
        retry={() => this.setState({ error: undefined })}
      />
    );
  }
}
