// Moving about in a game's variations, and adding to them.

/** @import {Cursor, Line, Move, Ply} from '../types.js' */

/** Returns the lines that leave a line after some of its plies. @type {(line: Line, played: number) => Line[]} */
export const branchesAt = (line, played) => (played < line.plies.length ? line.plies[played].variations : line.continuations) ?? [];

/**
 * Returns the line that a cursor is in, how much of it is played, and every move from the start.
 * @param {Line} main
 * @param {Cursor} cursor
 */
export function locate(main, cursor) {
  let line = main;
  const plies = [];
  for (let i = 0; i + 1 < cursor.length; i += 2) {
    plies.push(...line.plies.slice(0, cursor[i]));
    line = branchesAt(line, cursor[i])[cursor[i + 1]];
  }
  const played = cursor[cursor.length - 1];
  plies.push(...line.plies.slice(0, played));
  return { line, played, plies, moves: plies.map((ply) => ply.uci) };
}

/** Reports whether a cursor from a link or from storage is a place in a game. @type {(line: Line | undefined, cursor: Cursor) => boolean} */
export function isPlace(line, [played, branch, ...rest]) {
  if (!line || !Number.isInteger(played) || played < 0 || played > line.plies.length) return false;
  return branch === undefined || isPlace(branchesAt(line, played)[branch], rest);
}

/** Returns the place that some moves lead to, if the game has them. @type {(line: Line, moves: string[]) => Cursor | undefined} */
export function find(line, moves) {
  let same = 0;
  while (same < moves.length && line.plies[same]?.uci === moves[same]) same++;
  if (same === moves.length) return [same];
  for (let played = same; played >= 0; played--) {
    for (const [index, branch] of branchesAt(line, played).entries()) {
      const found = find(branch, moves.slice(played));
      if (found) return [played, index, ...found];
    }
  }
}

/** Returns another place in a cursor's line. @type {(cursor: Cursor, played: number) => Cursor} */
export const at = (cursor, played) =>
  played === 0 && cursor.length > 1 ? at(cursor.slice(0, -2), cursor[cursor.length - 3]) : [...cursor.slice(0, -1), played];

/** @type {(cursor: Cursor) => Cursor} */
export const previous = (cursor) => at(cursor, Math.max(cursor[cursor.length - 1] - 1, 0));

/** Returns the places one move on, the line's own first. @type {(main: Line, cursor: Cursor) => Cursor[]} */
export function successors(main, cursor) {
  const { line, played } = locate(main, cursor);
  return [...(played < line.plies.length ? [at(cursor, played + 1)] : []), ...branchesAt(line, played).map((_, index) => [...cursor, index, 1])];
}

/** Changes to the next or the previous alternative to the last move. @type {(main: Line, cursor: Cursor, by: number) => Cursor} */
export function sibling(main, cursor, by) {
  const choices = successors(main, previous(cursor));
  const index = choices.findIndex((choice) => String(choice) === String(cursor));
  return index < 0 ? cursor : choices[(index + by + choices.length) % choices.length];
}

/**
 * Adds a move of analysis, as a variation if another is there. A main line that is fixed never grows.
 * @type {(main: Line, cursor: Cursor, move: Move, fixed: boolean) => Cursor}
 */
export function addMove(main, cursor, { uci, san }, fixed) {
  const { line, played } = locate(main, cursor);
  if (played === line.plies.length && !(fixed && line === main)) extend(line, { uci, san });
  const next = line.plies[played];
  if (next?.uci === uci) return at(cursor, played + 1);
  const branches = next ? (next.variations ??= []) : (line.continuations ??= []);
  const known = branches.findIndex((branch) => branch.plies[0].uci === uci);
  return [...cursor, known >= 0 ? known : branches.push({ plies: [{ uci, san }] }) - 1, 1];
}

/** Adds a move to the end of a line. The analysis of the old end becomes the move's variations. @type {(line: Line, move: Move) => void} */
export function extend(line, { uci, san }) {
  const branches = line.continuations ?? [];
  const same = branches.find((branch) => branch.plies[0].uci === uci);
  const [ply = { uci, san }, ...rest] = same?.plies ?? [];
  const others = branches.filter((branch) => branch !== same);
  line.plies.push(others.length ? { ...ply, variations: [...others, ...(ply.variations ?? [])] } : ply);
  delete line.continuations;
  if (rest.length) line.continuations = alternativesOf(rest);
}

/** Returns alternative lines as one: the first, with the rest as its variations. @type {(lines: Line[]) => Ply[]} */
export function merged([first, ...others]) {
  const [ply, ...rest] = first.plies;
  const comments = first.comments?.length ? [...first.comments, ...(ply.comments ?? [])] : ply.comments;
  return [{ ...ply, comments, variations: [...(ply.variations ?? []), ...others] }, ...rest];
}

/** Takes the last move off a line, and keeps any analysis of it or after it. @param {Line} line */
export function retract(line) {
  const ply = line.plies.pop();
  if (!ply) return;
  const onward = line.continuations?.length ? [{ plies: [{ ...ply, variations: undefined }, ...merged(line.continuations)] }] : [];
  line.continuations = [...onward, ...(ply.variations ?? [])];
  if (!line.continuations.length) delete line.continuations;
}

/** Returns some plies as alternative lines: their own, and then the variations of the first. @type {(plies: Ply[]) => Line[]} */
const alternativesOf = ([first, ...rest]) => (first ? [{ plies: [{ ...first, variations: undefined }, ...rest] }, ...(first.variations ?? [])] : []);

/**
 * What a deletion took: a line, the moves that lead to it, and its place among the choices there. Place 0 is the line's own move.
 * @typedef {{before: Move[], line: Line, place: number}} Cutting
 */

/** Removes the last move played and all that follows it. Its alternatives stay. @type {(main: Line, cursor: Cursor) => Cutting} */
export function cut(main, cursor) {
  const { line, played, plies } = locate(main, cursor);
  const before = plies.slice(0, -1).map(({ uci, san }) => ({ uci, san }));
  const [own, ...alternatives] = alternativesOf([...line.plies.slice(played - 1), ...(line.continuations?.length ? merged(line.continuations) : [])]);
  if (played === 1 && cursor.length > 1) {
    const [parent, index] = [locate(main, cursor.slice(0, -2)), cursor[cursor.length - 2]];
    branchesAt(parent.line, parent.played).splice(index, 1, ...alternatives);
    return { before, line: { ...own, comments: line.comments }, place: index + 1 };
  }
  line.plies = [...line.plies.slice(0, played - 1), ...(alternatives.length ? merged(alternatives) : [])];
  delete line.continuations;
  return { before, line: own, place: 0 };
}

/** Reports whether a line is only some first moves of another, with no notes. @type {(line: Line, longer: Line) => boolean} */
const isBareStartOf = (line, longer) =>
  !line.comments?.length && line.plies.every((ply, i) => ply.uci === longer.plies[i]?.uci && ![ply.comments, ply.glyphs, ply.variations].some((notes) => notes?.length));

/** Puts back what was cut, whatever has been added or deleted since. @type {(main: Line, cutting: Cutting, fixed: boolean) => void} */
export function uncut(main, { before, line: restored, place }, fixed) {
  const cursor = find(main, before.map(({ uci }) => uci)) ?? before.reduce((from, move) => addMove(main, from, move, fixed), [0]);
  const { line, played } = locate(main, cursor);
  const isNew = (/** @type {Line} */ other) => !isBareStartOf(other, restored);
  if (fixed && line === main) {
    const branches = played < line.plies.length ? (line.plies[played].variations ??= []) : (line.continuations ??= []);
    branches.splice(0, branches.length, ...branches.filter(isNew));
    branches.splice(Math.max(place - 1, 0), 0, restored);
  } else {
    const choices = alternativesOf(line.plies.splice(played)).filter(isNew);
    choices.splice(place, 0, restored);
    line.plies.push(...merged(choices));
  }
}
