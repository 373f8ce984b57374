import fc from "fast-check";
import { expect, test } from "vitest";
import { PROVIDER_KEYS } from "./secret-keys.ts";
import { findSecrets, maskSecrets } from "./secrets.ts";

// Keys are put together here so that no scanner finds one in the repository.
const body = (length: number) => "q7Zk2Lm9Xw4Rt8Bv".repeat(20).slice(0, length);
const hex = (length: number) => "9f3a07c1e5b2d846".repeat(8).slice(0, length);
const armour = (edge: string) => `-----${edge} RSA ${"PRIVATE"} KEY-----`;
const pem = [armour("BEGIN"), body(64), body(64), `${body(10)}==`, armour("END")];
const keys = [
  ["sk", "ant", "api03", body(90)].join("-"),
  ["sk", "proj", body(60)].join("-"),
  ["sk", body(48)].join("-"),
  ["ghp", body(36)].join("_"),
  ["github", "pat", body(22), body(59)].join("_"),
  ["glpat", body(20)].join("-"),
  `AKIA${body(16).toUpperCase()}`,
  `AIza${body(35)}`,
  ["xoxb", "1234567890", body(24)].join("-"),
  ["sk", "live", body(24)].join("_"),
  ["npm", body(36)].join("_"),
  [`eyJ${body(20)}`, `eyJ${body(40)}`, body(43)].join("."),
  pem.join("\n"),
  pem.join("\\n"),
  pem.slice(0, 3).join("\n"),
  ...["sntrys_", "glsa_", "dp.pt.", "tskey-auth-", "figd_", "lsv2_pt_", "nfp_", "tvly-", "pscale_pw_", "nvapi-"].map(
    (prefix) => prefix + body(64),
  ),
  ...["ABSK", "1//0g", "fm2_", "ops_eyJ"].map((prefix) => prefix + body(110)),
  `dapi${hex(32)}`,
  `PMAK-${hex(24)}-${hex(34)}`,
  `key-${hex(32)}`,
  `key-${body(32).toLowerCase()}`,
  `${hex(32)}-${hex(8)}-${hex(8)}`,
  `${hex(32)}-us14`,
  `SK${hex(32)}`,
  `xkeysib-${hex(64)}-${body(16)}`,
  `NRAK-${body(27).toUpperCase()}`,
  `sq0csp-${body(43)}`,
  `pat${body(14)}.${hex(64)}`,
  `sk.eyJ${body(70)}.${body(22)}`,
  `abc8Q~${body(34)}`,
  `HRKU-${body(60)}`,
  `pul-${hex(40)}`,
  `rubygems_${hex(48)}`,
  `re_${body(8)}_${body(24)}`,
  `123456789:AA${body(33)}`,
  `${body(14)}.atlasv1.${body(67)}`,
  `discord.com/api/webhooks/123456789012345678/${body(68)}`,
];

test.each(keys.map((key, index) => [index, key]))("key %i is masked wherever it stands", (_, key) => {
  for (const [before, after] of [
    ["", ""],
    ["Use `", "`."],
    ["KEY=", "\n"],
    ['"a\\n', '"'],
    ["鍵は", "です"],
  ]) {
    const masked = maskSecrets(before + key + after);
    expect(masked.replace(/\[masked [\w ]+\]/, "#")).toBe(`${before}#${after}`);
  }
});

test.each([
  ["postgres://app:#@db.internal:5432/shop", "hunter2"],
  ["postgres://app:#@db.internal/shop and me@example.com", "p@ss:w0rd!"],
  ["Logged in with \x1b[1;32m#\x1b[0m", keys[3]],
  ["redis://:#@cache", "swordfish"],
  ["amqp://app:#@queue", "ab/cd+ef"],
  ["curl -s -u admin:# https://example.com", "hunter22"],
  ['curl -H "Authorization: Bearer #"', body(32)],
  ["Authorization: Basic #", btoa("admin:swordfish")],
  ["DB_PASSWORD=# npm start", "swordfish"],
  ["mysql --password=#", "hunter2!"],
  ["Signed in with password: #.", "Tr0ub4dor"],
  ['{"password": "#"}', "correct-horse"],
  ["export API_KEY='#'", body(24)],
  ["aws_secret_access_key = #", `${body(20)}/${body(19)}`],
  ["https://example.com/?access_token=#&page=2", body(24)],
  ["git clone https://#@example.com/a/b", hex(40)],
  ["https://a.example.com/b?sv=2020&sig=#&x=1", `${body(43)}%3D`],
  ["https://a.example.com/b?X-Amz-Signature=#", hex(64)],
  ["mysql -u root -p# shop", "hunter22"],
  ["sshpass -p # ssh build", "hunter22"],
  ["docker login --password # registry", "hunter22"],
  ["deploy --api-key # --prod", body(32)],
  ["ENV API_KEY #", body(32)],
  ["Server=db;User Id=sa;Pwd=#;", "Tr0ub4dor"],
  ["<password>#</password>", "swordfish"],
  ["CREATE USER app WITH PASSWORD '#';", "swordfish"],
  ["ALTER USER app IDENTIFIED BY '#';", "swordfish"],
  ["The staging password is #.", "Tr0ub4dor"],
  ["machine example.com login me password #", "Tr0ub4dor"],
  ['password        = "#"', "Tr0ub4dor"],
  ['password="#"', "aB3'x9zQ1"],
  ['os.environ["API_KEY"] = "#"', body(32)],
  ['api_key: str = "#"', body(32)],
  ["API key: #", body(32)],
  ["STRIPE_KEY=#", body(32)],
  ["APP_KEY=#", `base64:${body(43)}=`],
  ["DB_PASSWORD=#\nDB_USER=app", "aB3$x;9)z&Q1"],
  ["DB_PASSWORD='#'", "correct horse battery"],
  ['password="#"', "correct horse battery staple"],
  ["login(user, password='#')", "My dog has 9 fleas!"],
  ['passphrase: "#"', "tiger lily in the moon's dust"],
  ['{"keyPassphrase": "#", "user": "Ada L"}', "grüner Apfel fällt"],
  ['"{\\"password\\": \\"#\\"}"', "correct horse"],
  ['{"confirmPassword" : "#"}', "correct horse"],
  ["db_pass = '#'", "correct horse"],
  ["gpg --batch --passphrase '#' -d a.gpg", "correct horse battery"],
  ["gpg --batch --passphrase # -d a.gpg", "Tr0ub4dor"],
  ["The passphrase is “#”.", "correct horse battery"],
  ["**Passphrase:** `#`", "correct horse battery"],
  ["CREATE USER app WITH PASSWORD '#';", "correct horse battery"],
  ['MNEMONIC="#"', "ripple oak fence motor lunar amber pilot crane velvet north sugar dune"],
  ['MNEMONIC="#"', "ripple oak link motor lunar empty pilot crane must north sugar dune"],
  ['exchange_password: "#"', "correct horse"],
  ["JWT_SECRET=#", "my-super-secret-jwt-key-2024!"],
  ["SECRET_KEY = '#'", "django-insecure-k2@x9(v$3!m^7q&z1*w5p+0r8)t4y6u"],
  ['{"auth": "#"}', `${body(40)}==`],
  ["client-key-data: #", body(200)],
  ["Cookie: theme=dark; session=#", body(40)],
])("only the value is masked in %s", (form, value) => {
  expect(maskSecrets(form.replace("#", value)).replace(/\[masked [\w ]+\]/, "#")).toBe(form);
});

const innocent = [
  "Fixed in 3f786850e387550fdab836ed7e6dc881de23001b for 123e4567-e89b-12d3-a456-426614174000",
  "token: 123e4567-e89b-12d3-a456-426614174000",
  "src/task-management-and-scheduling/risk-assessmentcalculatorservice.ts",
  `API_KEY=$API_KEY PASSWORD=\${DB_PASSWORD} TOKEN=$(cat token.txt) SECRET=%SECRET%`,
  'PASSWORD="$1" API_KEY=<your-key> api_key: "{{ vault_key }}" API_KEY=your_api_key_here password=********',
  "postgres://user:password@host postgres://app:$PGPASSWORD@db postgres://postgres:postgres@localhost",
  "http://localhost:3000/@me ssh://git@example.com:22/a.git docker://node:20@sha256:abc",
  "password: string; const password = req.body.password; token = getToken2(); login(password=entered)",
  "Reset the password: users get a link. Password: required",
  "PWD=/home/me/app PRIVATE_KEY=~/.ssh/id_ed25519 password=/run/secrets/db1 secret: oauth2_client_secret",
  "max_tokens=100000 nextPageToken=Cg8KDXRlc3QtMTIz4a5b POSTGRES_PASSWORD=postgres",
  "Bearer authentication, Authorization: Bearer $TOKEN, Authorization: Bearer YOUR_TOKEN",
  `grep -r "${armour("BEGIN")}" . # then ${armour("END")}`,
  `ghp_${"x".repeat(36)} sk-ant-... npm_config_registry`,
  "Password: 8-character minimum. Reset password: SHOP-142 is next. Forgot password: 500-error on submit",
  "password: argon2id, not password: bcrypt12 or Password: PBKDF2. require_password=always",
  "Changed password: `hashPassword` now salts. The password is hashed, and the password is base64-encoded.",
  "Pass --password instead of --token whenever possible. mysql -p shop, mysql -u root -P3306 --protocol=tcp",
  `CACHE_KEY=user:42:cart SORT_KEY=created_at PUBLIC_KEY=${body(32)} DB_SECRET=prod/db/main CACHE_KEY=${hex(40)}`,
  'const RESET_PASSWORD = "Reset your password"; const SET_SECRET = "auth/setSecret"; <password>{{ pw }}</password>',
  `cache-key-${hex(32)} /tmp/key-${hex(32)} key-${hex(32)}.json key-${hex(40)} pubkey-${hex(32)} ${hex(32)}-used`,
  'password: "Enter your password", passphrase: "Must be at least 12 characters", password: "Too short"',
  '{"password": "Mot de passe", "confirmPassword": "Does not match", "forgotPassword": "Send me a link"}',
  `read -p "Password: " pw && echo "thank you"; input('Passphrase: ') or fail('no answer'); log("password=" + pw + " is set")`,
  `password="$(op read item)" passphrase: "{{ vault phrase }}" password="$A $B" password: "<some long words>"`,
  'Reset password: `npm run reset`. If the password is "too weak", say so. The password "strength meter" is new.',
  '{"resetPassword": "Restablecer contraseña", "changePassword": "Wachtwoord wijzigen", "showPassword": "Show it"}',
  'FORGOT_PASSWORD: "Trouble signing in?", kind = hidden ? "password" : "plain text"',
  `errors.password = "Can't be blank", password: "Field is empty", password: "At least 8 chars"`,
  'bypass: "all the rules", first_pass: "parse the tree", mnemonic: "mov eax", password: "C:/My Files/pw.txt"',
  "https://deploy-bot2@example.com/a.git, DB_PASSWORD=$1; run",
];

test.each(innocent)("nothing is found in %s", (text) => {
  expect(findSecrets(text)).toEqual([]);
});

test("a secret that two patterns see is found once, under its provider's name", () => {
  expect(findSecrets(`GITHUB_TOKEN=${keys[3]}`)).toEqual([{ kind: "GitHub token", start: 13, end: 53 }]);
});

const glue = [
  "password=",
  'passphrase: "a b',
  "token: ",
  "://a:",
  "@h",
  "Bearer ",
  '"',
  " ",
  "\n",
  "-",
  ".",
  "curl -u a:",
  body(14),
];

test("masking twice is the same as masking once", () => {
  const texts = fc.array(fc.oneof(fc.constantFrom(...keys), fc.constantFrom(...glue), fc.string({ maxLength: 4 })));
  fc.assert(
    fc.property(texts, (pieces) => {
      expect(findSecrets(maskSecrets(pieces.join("")))).toEqual([]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("a megabyte of any repeated fragment hides no key that follows it", () => {
  for (const piece of [...glue, "a", "sk-", "eyJ-", "eyJaaaaaaaaa.", "SG.", "://", "curl ", armour("BEGIN"), keys[6]]) {
    const masked = maskSecrets(`${piece.repeat(2 ** 20 / piece.length)}\n${keys[3]}`);
    expect(masked.slice(-60), piece).toMatch(/\[masked [\w ]+\]$/);
  }
});

test.each(PROVIDER_KEYS)("no %s is short enough to pass for a name", (_, { source }) => {
  const shortest = source.replace(/\(\?<?[=!].*?\)|\\b/g, "").replace(/\{(\d+),\d*\}/g, "{$1}");
  const samples = fc.sample(fc.stringMatching(new RegExp(`^(?:${shortest})$`)), { seed: 3, numRuns: 30 });
  expect(Math.min(...samples.map(({ length }) => length))).toBeGreaterThan(19);
});
