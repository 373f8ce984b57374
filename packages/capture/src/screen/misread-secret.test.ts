import { expect, test } from "vitest";
import { resemblesSecret } from "./misread-secret.ts";

// Made-up secrets, as the text reader really misread them.
test.each([
  "sk-ant-api®3-x7Kq9Z100mB4vT1nR8sWc3YdE6TGh2IpASul",
  "sk live x7Kq9Z100mB4vT1nR8sWc3Yd",
  "Alzax7Kg9ZI00mB4vTInR8sWc3YdE6fGh2JpASul",
  "postgres: //app:s3cr3tpwiddb.internal/shop",
  "-----BEGIN OPENSSH PRIVATE KEY----~-",
])("%s resembles a secret", (text) => expect(resemblesSecret(text)).toBe(true));

test.each([
  "commit 64da57285918e20ea79ea5c88eed7197933abaa8",
  "id 3f2b8c1e-9a4d-4e7b-b1c2-0d9e8f7a6b5c",
  "new Uint8ClampedArray(convertUtf16ToBase64String(getOAuth2AccessToken()))",
  "GET http://localhost:3000/cart and https://example.com:8443",
  "at file:///home/app/src/cart.ts:42:17",
])("%s does not", (text) => expect(resemblesSecret(text)).toBe(false));
