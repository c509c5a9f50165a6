import { html } from "../shared/ui.js";

// ASCII only: in a language that puts no space after an address, the next word is not part of it.
const ADDRESS = /(https?:\/\/[\w\-.~:/?#[\]@!$&'()*+,;=%]+)/i;
const OPENERS = { ")": "(", "]": "[" };

/** Without the punctuation of the sentence around it. */
function trimmed(address) {
  const count = (mark) => address.split(mark).length;
  const unopened = Object.fromEntries(Object.entries(OPENERS).map(([end, start]) => [end, count(end) - count(start)]));
  let length = address.length;
  while (".,;:!?'*".includes(address[length - 1]) || unopened[address[length - 1]]-- > 0) length--;
  return address.slice(0, length);
}

/** A name before an @ could pass for the host. */
const isPlain = (address) => URL.canParse(address) && !new URL(address).username && !new URL(address).password;

/** The text, with each http or https address as a link that shows where it leads. */
export const withLinks = (text) =>
  text.split(ADDRESS).flatMap((part, place) => {
    const address = place % 2 ? trimmed(part) : "";
    if (!isPlain(address)) return part;
    return [
      html`<a href=${address} target="_blank" rel="noopener noreferrer">${address}</a>`,
      part.slice(address.length),
    ];
  });
