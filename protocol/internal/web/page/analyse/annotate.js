// Laying a review over a record. The review is stored apart, so a new one replaces it whole, and the record's own notes come first.

/** @import {GameRecord, Move, Ply, Review, Score} from '../types.js' */
import { sideNames } from '../games/game.js';
import { isTableWin } from './score.js';

export const gradeNames = ['', 'Inaccuracy', 'Mistake', 'Blunder'];
/** The numeric annotation glyphs ?!, ? and ??, by grade. */
const gradeGlyphs = [0, 6, 2, 4];

/** Reports whether a glyph judges a move, as ! and ? do. @param {number} glyph */
export const isVerdict = (glyph) => glyph >= 1 && glyph <= 6;

/** @type {(ply: Ply, text: string) => boolean} */
const mentions = (ply, text) => Boolean(ply.comments?.some((comment) => comment.includes(text)));

/**
 * Returns what a review adds to a move of the main line. A move that has a verdict gets no second one.
 * @type {(review: Review | undefined, ply: Ply, index: number) => {glyph?: number, comment?: string, line?: Move[]} | undefined}
 */
export function verdictOn(review, ply, index) {
  const better = review?.better?.[index];
  if (!review || !better || mentions(ply, ' was best.')) return undefined;
  const grade = review.grades[index];
  const advice = `${better[0].san} was best.`;
  const line = ply.variations?.some((variation) => variation.plies[0].uci === better[0].uci) ? undefined : better;
  return ply.glyphs?.some(isVerdict) ? { comment: advice, line } : { glyph: gradeGlyphs[grade], comment: `${gradeNames[grade]}. ${advice}`, line };
}

/** A game may have gone on since it was reviewed. @type {(review: Review, record: GameRecord) => boolean} */
export const coversGame = (review, record) => review.grades.length >= record.line.plies.length;

/** %eval has no form for a win whose length is not known. @param {Score} score */
function evalComment(score) {
  const { cp = 0, mate } = score;
  if (isTableWin(score)) return `Tablebase win for ${sideNames[Number(score.table === 'loss')]}.`;
  return `[%eval ${mate === undefined ? (cp / 100).toFixed(2) : `#${mate}`}]`;
}

/** Returns a copy of a record with its review written in. @type {(record: GameRecord, review?: Review) => GameRecord} */
export function annotated(record, review) {
  const copy = structuredClone(record);
  if (!review) return copy;
  copy.line.plies.forEach((ply, index) => {
    const { glyph, comment, line } = verdictOn(review, ply, index) ?? {};
    const score = review.scores?.[index + 1];
    const words = [score && !mentions(ply, '[%eval') && !mentions(ply, 'Tablebase win') && evalComment(score), comment].filter(Boolean);
    if (glyph) (ply.glyphs ??= []).unshift(glyph);
    if (words.length) (ply.comments ??= []).push(words.join(' '));
    if (line) (ply.variations ??= []).push({ plies: line });
  });
  const isWhole = coversGame(review, record);
  const lastReviewed = copy.line.plies[review.grades.length - 1];
  if (!isWhole && lastReviewed) (lastReviewed.comments ??= []).push('The review ends here.');
  const tags = [...(isWhole ? sideNames : []).map((name, side) => [`${name}Accuracy`, review.accuracy[side].toFixed(1)]), ['Annotator', 'Cubist']];
  copy.tags.push(...tags.filter(([name]) => !copy.tags.some((tag) => tag[0] === name)));
  return copy;
}
