import { Component, type ReactNode } from "react";
import { Failure } from "../controls/Empty.tsx";

/** Keeps a fault in one pane from blanking the window. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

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
