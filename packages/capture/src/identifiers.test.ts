import { expect, test } from "vitest";
import { correctIdentifiers } from "./identifiers.ts";

const correct = (said, screen) =>
  correctIdentifiers(
    said.split(" ").map((word, at) => ({ text: ` ${word}`, start: at, end: at + 1 })),
    screen,
  )
    .map(({ text }) => text)
    .join("")
    .trim();

test.each([
  ["Merge guest cart throws.", "await mergeGuestCart(user)", "mergeGuestCart throws."],
  ["Look at merge guest card, please", "mergeGuestCart", "Look at mergeGuestCart, please"],
  ["fine customer address fails", "findCustomerAddress(id)", "findCustomerAddress fails"],
  ["raise max retry count.", "MAX_RETRY_COUNT = 3", "raise MAX_RETRY_COUNT."],
  ["a type error in cart dot ts", "TypeError at src/cart.ts:12", "a TypeError in cart.ts"],
  ["add a find customer address", "findCustomerAddress", "add a findCustomerAddress"],
  ["call merge guest cart", "guestCart = mergeGuestCart()", "call mergeGuestCart"],
])("%s is corrected from the screen", (said, screen, expected) => {
  expect(correct(said, screen)).toBe(expected);
});

test.each([
  ["two names match", "the guest cart", "guestCart: GuestCart"],
  ["the words are ordinary speech", "the dialog is open", "isOpen"],
  ["a sentence ends between them", "ask the guest. Cart totals differ", "guestCart"],
  ["a short name only sounds alike", "the guest card", "guestCart"],
  ["a name differs in one sound", "get user name", "setUserName"],
  ["a word stands before the name", "in a find customer", "findCustomerAddress"],
  ["the screen has prose", "check out now", "Checkout now"],
])("nothing changes when %s", (_, said, screen) => {
  expect(correct(said, screen)).toBe(said);
});
