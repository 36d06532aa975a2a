// JSON.parse names no place in some engines, so text that it refuses is read again here.

export interface JsonFault {
  offset: number;
  /** What should have stood there. */
  wanted: string;
}

const SPACE = /[ \t\r\n]*/y;
const LITERAL = /true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;
const PLAIN_CHARACTERS = /[ !#-[\]-\uffff]+/y;
const ESCAPE = /\\(["\\/bfnrt]|u[\da-fA-F]{4})/y;

/** Each reading method returns what it wanted and did not find, or nothing when all is well. */
class Reader {
  offset = 0;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.#text)) return false;
    this.offset = pattern.lastIndex;
    return true;
  }

  take(character: string): boolean {
    this.skip(SPACE);
    if (this.#text[this.offset] !== character) return false;
    this.offset++;
    return true;
  }

  value(): string | undefined {
    if (this.take('{')) return this.items('}', () => this.entry());
    if (this.take('[')) return this.items(']', () => this.value());
    if (this.take('"')) return this.restOfString();
    return this.skip(LITERAL) ? undefined : 'a value';
  }

  entry(): string | undefined {
    if (!this.take('"')) return 'a key in double quotes';
    return this.restOfString() ?? (this.take(':') ? this.value() : 'a colon');
  }

  items(closer: string, readItem: () => string | undefined): string | undefined {
    if (this.take(closer)) return undefined;
    do {
      const wanted = readItem();
      if (wanted) return wanted;
    } while (this.take(','));
    return this.take(closer) ? undefined : `a comma or ${closer}`;
  }

  restOfString(): string | undefined {
    while (this.skip(PLAIN_CHARACTERS) || this.skip(ESCAPE));
    if (this.#text[this.offset] !== '"') return 'a closing quote or a valid escape';
    this.offset++;
    return undefined;
  }
}

/** The text must be within the limit on nesting. */
export function findJsonFault(text: string): JsonFault {
  const reader = new Reader(text);
  const wanted = reader.value();
  if (!wanted) reader.skip(SPACE);
  return { offset: reader.offset, wanted: wanted ?? 'nothing more' };
}
