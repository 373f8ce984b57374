import { HISTORY_WARNING, previewLine, type SyncPreview } from "@debrief/briefs/model";

/** What a choice lets leave this machine. */
export function Leaving({ projects, attachments }: { projects: SyncPreview["projects"]; attachments: boolean }) {
  return (
    <section className="leaving stack" aria-label="What will leave this machine">
      <h3>What will leave this machine</h3>
      {projects.map((project) => (
        <div key={project.id}>
          <b dir="auto">{project.name}</b> <span className="meta">{previewLine(project)}</span>
          <p dir="auto">{project.tasks.join(" · ")}</p>
        </div>
      ))}
      <p className="meta">
        {projects.length === 0
          ? "Nothing yet."
          : "With their notes, rules, branch names and the text read from screenshots."}
        {projects.length > 0 && !attachments && " Attached files stay here."}
      </p>
      <p className="warn">{HISTORY_WARNING}</p>
    </section>
  );
}
