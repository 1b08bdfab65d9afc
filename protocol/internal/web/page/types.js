// The shapes of the API's JSON, and of what the page stores.

/** @typedef {{variant: string, fen: string, chess960?: boolean, forced_jumps?: boolean, board?: string}} Setup */
/** @typedef {{name: string, title: string, options: string[]}} Variant */
/** @typedef {{uci: string, san: string, paths?: string[], tablebase?: {result: string, plies: number}, safe?: boolean}} Move */
/** @typedef {{files: number, ranks: number, squares: Record<string, string>, stocks?: string[], check?: string, last?: Move}} Diagram */
/** @typedef {Diagram & {start: Setup, fen: string, turn: string, result: string, reason?: string, timeout_result: string, letters: string, forced?: boolean, legal: Move[], warnings?: string[]}} Position */
/** @typedef {{cp?: number, mate?: number, table?: 'win' | 'draw' | 'loss', plies?: number}} Score */
/** @typedef {{bestmove?: string, depth: number, nps: number, time_ms: number, grade?: number, lines: {score: Score, expected: number, uci: string[], san: string[]}[]}} Analysis */
/** @typedef {Analysis['lines'][0]} BestLine */
/** @typedef {{uci: string, san: string, glyphs?: number[], comments?: string[], variations?: Line[]}} Ply */

/**
 * Only the page knows continuations: analysis that goes on from the end of a game as played.
 * @typedef {{comments?: string[], plies: Ply[], continuations?: Line[]}} Line
 */

/** @typedef {{start: Setup, tags: string[][], result: string, line: Line}} GameRecord */

/**
 * The engine's view of a main line. Prospects and scores are by position, and the rest by move.
 * A review stored by the first release has no scores or better lines: it wrote them into the record.
 * @typedef {{prospects: number[], grades: number[], accuracy: number[], scores?: (Score | null)[], better?: (Move[] | null)[]}} Review
 */

/** @typedef {{id: number, analysis?: Analysis, progress?: number, review?: Review & {record: GameRecord}, error?: string, done?: boolean}} LiveUpdate */

/**
 * A place in a game: for each variation entered, the index of the ply that it
 * replaces and its own index; and last, how many plies of the line are played.
 * @typedef {number[]} Cursor
 */

/**
 * How a game is being played. Arrays are by side, White first; times are in milliseconds.
 * @typedef {object} Match
 * @property {boolean[]} engines
 * @property {number} [skill]
 * @property {number} [elo]
 * @property {number[]} [clocks]
 * @property {number[]} increments
 * @property {number[][]} [clocksAtPly] the clocks as each move was made, before its increment
 * @property {boolean} [paused]
 * @property {string} [ending] how it ended, if not on the board
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {GameRecord} record
 * @property {boolean} played is set if the main line is a game as played, which only play may add to
 * @property {number} revision counts the changes to the record and the review
 * @property {string[]} [changes] has the ids of the latest of those, which show whether one version comes from another
 * @property {number} updated is the time of the last change
 * @property {Cursor} cursor
 * @property {boolean} flipped
 * @property {boolean} analysing
 * @property {Match} [match]
 * @property {Review} [review]
 * @property {string} [original] is the id of the game that this is a copy of
 * @property {string} [interrupted] is the id of the game that was being played when this puzzle was opened
 * @property {{id: string, index: number, size: number}} [collection] is its place in a file of several games
 * @property {string} [tab] is the browser tab that runs its engine and clocks
 */

/** @typedef {({text: string} | {file: string}) & {variant: string, chosen?: boolean}} Source */
/** @typedef {{id: string, name: string, size: number, updated: number, source: Source}} Collection */

export {};
