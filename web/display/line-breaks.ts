/** A word does not part from what ends like this: an opening mark, a no-break space, or Latin text but for a hyphen. */
const CLINGS = /[\p{Ps}\p{Pi}\u00a0\u00a1\u00bf!-,.-~]$/u;

let segmenter: Intl.Segmenter | undefined;

/** The runs of a paragraph that a line may start with. The browser finds the words of scripts that have no spaces. */
function unbreakableRuns(paragraph: string): string[] {
  if (!('Segmenter' in Intl)) return paragraph.match(/[^ ]+ *| +/g) ?? [];
  segmenter ??= new Intl.Segmenter(undefined, { granularity: 'word' });
  const runs = [];
  let run = '';
  for (const { segment, isWordLike } of segmenter.segment(paragraph)) {
    if (run.trim() && (run.endsWith(' ') || (isWordLike && !CLINGS.test(run)))) {
      runs.push(run);
      run = '';
    }
    run += segment;
  }
  return [...runs, run];
}

/** Fills each line with as many words as fit. A word that is too long has a line to itself. */
export function breakLines(paragraph: string, fits: (line: string) => boolean): string[] {
  const lines = [];
  let line = '';
  for (const run of unbreakableRuns(paragraph)) {
    if (line && !fits((line + run).trimEnd())) {
      lines.push(line.trimEnd());
      line = '';
    }
    line += run;
  }
  return [...lines, line.trimEnd()];
}
