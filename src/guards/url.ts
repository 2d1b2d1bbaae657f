// A value must stay in its own part of a URL.
import { type Check, type Guard, isEncodedBy, needsEncoder, needsTrust } from './guard.js';
import { namesIn, segmentsIn } from './path.js';

function refusing(pattern: RegExp, part: string): Check {
  return (hole) => {
    if (!isEncodedBy(hole, 'url') && pattern.test(hole.text))
      throw needsEncoder(`The value has a character that a URL's ${part} would lose or act on.`, hole, 'url');
  };
}

const IN_HOST = refusing(/[?#@\\%;\s\p{Cc}/]/u, 'host');
const IN_PATH = refusing(/[?#@\\%;\s\p{Cc}]/u, 'path');
const IN_QUERY = refusing(/[^\p{L}\p{M}\p{Nd}._~:/,-]/u, 'query');

export const guardUrl: Guard = (passage) => {
  const { outline, offsets } = passage;
  const [beforeQuery = ''] = outline.split(/[?#]/, 1);
  const hostEnd = /^[^/]*\/\/[^/;]*/.exec(beforeQuery)?.[0].length ?? 0;
  for (const [index, offset] of offsets.entries()) {
    if (offset > 0) passage.watch(index, offset < hostEnd ? IN_HOST : offset < beforeQuery.length ? IN_PATH : IN_QUERY);
  }
  for (const segment of segmentsIn(beforeQuery)) {
    const { isOpener, isLast } = segment;
    passage.watch(segment.last, (hole, holes) => {
      const segments = namesIn(segment, holes);
      // A URL may end in a slash, and so may the base that opens it.
      const inner = segments.slice(isOpener ? 1 : 0, isLast && segments.length > 1 ? -1 : undefined);
      if (inner.includes('') || segments.some((name) => name === '.' || name === '..')) {
        const reason = 'The value makes a segment that is empty, "." or "..", so the URL would name another resource.';
        throw needsTrust(reason, hole, 'Give it a name.');
      }
    });
  }
};
