import { expect, test } from "vitest";
import { guardCommand } from "./secrets.ts";

const KEY = `ghp_${"a1B2".repeat(9)}`;
const guard = (command, mode = "replace") => guardCommand({ command: command.replaceAll("KEY", KEY) }, mode);

test("each secret is replaced, every other field is kept, and the agent is told", () => {
  const input = { command: `T=${KEY} psql "postgres://app:hunter2hunter2@db/shop"`, timeout: 5, description: "Query" };
  expect(guardCommand(input, "replace")).toEqual({
    input: { ...input, command: 'T=MASKED_GITHUB_TOKEN psql "postgres://app:MASKED_PASSWORD@db/shop"' },
    context: expect.stringContaining("MASKED_GITHUB_TOKEN"),
  });
});

test.each([
  "curl -H 'Authorization: Bearer KEY' https://api.example.com 2>&1 | jq .",
  "GITHUB_TOKEN=KEY npm test >/dev/null 2> /dev/null",
  "echo KEY >&2",
  "export GITHUB_TOKEN=KEY",
  "GITHUB_TOKEN=KEY npm install",
])("%s writes no file, so it runs with a placeholder, which is no secret itself", (command) => {
  const { input } = guard(command);
  expect(input.command).toBe(command.replace("KEY", "MASKED_GITHUB_TOKEN"));
  expect(guardCommand(input, "replace")).toBeUndefined();
});

test.each([
  "echo TOKEN=KEY > .env",
  "echo KEY>>.env",
  "echo KEY &> .env",
  "echo KEY >| .env",
  "echo KEY >& .env",
  "echo KEY -> .env; true",
  "printf '%s' KEY=> .env; true",
  "cat <<END > .env\nTOKEN=KEY\nEND",
  "echo KEY | sudo tee -a /etc/token",
  "sed -i.bak 's/old/KEY/' .env",
  "sed -E 's/old/KEY/' \\\n  -i .env",
  "perl -pi -e 's/old/KEY/' .env",
  "npm config set //registry.example.com/:_authToken KEY",
  "git remote set-url origin https://KEY@example.com/shop.git",
  "echo KEY | gh auth login --with-token",
  `python -c "open('.env', 'w').write('KEY')"`,
  `node -e "fs.writeFileSync('.env', 'KEY')"`,
  "jq -n '{token: \"KEY\"}' | sponge config.json",
  "install -m 600 /dev/stdin .env <<< KEY",
  `sqlite3 app.db "insert into keys values ('KEY')"`,
  "shop init --token KEY",
  "render --token KEY --output .env",
])("%j may write a file, so the user is asked", (command) => {
  expect(guard(command)).toEqual({ permission: "ask", reason: expect.not.stringContaining(KEY) });
});

test.each(["deny", "ask"])("it can %s instead, without repeating the secret", (mode) => {
  expect(guard("echo KEY", mode)).toEqual({ permission: mode, reason: expect.not.stringContaining(KEY) });
});

test.each([
  "git show 9fceb02d0ae598e95dc970b74767f19372d61af8",
  'curl -H "Authorization: Bearer $GITHUB_TOKEN" https://api.example.com',
  "export API_KEY=$(pass show shop/api)",
  "grep -rn 'password=' src --include=*.ts",
  "docker run -e POSTGRES_PASSWORD=postgres -p 5432:5432 postgres@sha256:4d0b3f0e7c9a1b2c",
  "kubectl get secret db-password -o jsonpath='{.data.token}'",
  "git checkout -b task-12345678901234567890abc",
  "ssh -i ~/.ssh/id_ed25519 git@example.com",
  "psql postgres://localhost:5432/shop -c 'select 1'",
  "git commit -m 'Reset the password: require a token'",
])("%s is left alone", (command) => {
  expect(guardCommand({ command }, "deny")).toBeUndefined();
});
