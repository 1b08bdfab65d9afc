// The state that every part of the page shows.
//
// It fires "change" when the game, its position or the mode does; "lead" when this tab starts or stops
// running the game; "move" just before a move of a match; and "answer" after a move in an exercise.

/** @import {Cursor, Game, Move, Position, Variant} from './types.js' */
import { call } from './api.js';
import { attempt, byId, notify } from './dom.js';
import { newId, requestFor, studyOf } from './games/game.js';
import { descendsFrom } from './games/revisions.js';
import { isBehind, isRemoved, loadShared, remember, saveChange, setCurrent } from './games/saved.js';
import { addMove, extend, find, isPlace } from './games/tree.js';

export class App extends EventTarget {
  #tab = newId();
  #asked = 0;
  /** Set from when the game changes until its position has come. */
  stale = false;
  /** Set while the position editor has the board. It gives the position that is being set up. @type {(() => Promise<Position>) | undefined} */
  editing;
  /**
   * Set in Learn, where the board shows exercises and nothing is saved. The game waits here.
   * @type {{game: Game, awaitsMove: boolean} | undefined}
   */
  learning;

  /**
   * @param {Variant[]} variants
   * @param {Game} game
   * @param {Position} position
   */
  constructor(variants, game, position) {
    super();
    this.variants = variants;
    this.game = game;
    this.position = position;
  }

  get mode() {
    return this.learning ? 'learn' : this.editing ? 'edit' : this.game.analysing || !this.game.match ? 'analyse' : 'play';
  }

  get side() {
    return this.position.turn === 'white' ? 0 : 1;
  }

  /** The match, if one is being played now. */
  get match() {
    return this.mode === 'play' && this.game.record.result === '*' ? this.game.match : undefined;
  }

  get leads() {
    return this.game.tab === this.#tab;
  }

  get atEnd() {
    return this.game.cursor.length === 1 && this.game.cursor[0] === this.game.record.line.plies.length;
  }

  /** Set if a game is being played, and the board shows an earlier position of it. */
  get looksBack() {
    return Boolean(this.match) && !this.atEnd;
  }

  get acceptsMoves() {
    if (this.stale) return false;
    return this.learning?.awaitsMove ?? (this.mode === 'analyse' || (this.atEnd && this.match?.engines[this.side] === false));
  }

  /** @param {() => void} listener */
  watch(listener) {
    this.addEventListener('change', listener);
  }

  changed() {
    this.remember();
    this.dispatchEvent(new Event('change'));
  }

  /** Saves the place, the view and the clocks. */
  remember() {
    if (!this.learning && this.leads) remember(this.game);
  }

  /** Saves a change to the record or the review. If another tab got there first, both versions are kept. */
  commit() {
    if (this.learning) return;
    const { id } = this.game;
    if (isRemoved(this.game)) notify('This game had been removed. It is kept again, because it has changed.');
    this.game.tab = this.#tab;
    this.game = saveChange(this.game);
    if (this.game.id !== id) notify('Another tab changed this game too. Both versions are kept, under Open.');
    setCurrent(this.game);
  }

  /** Takes in what another tab has saved. */
  async catchUp() {
    const ours = this.game;
    const theirs = loadShared(ours.id);
    if (this.learning) return;
    if (!theirs) return this.#noteRemoval();
    const [areAhead, weAreAhead] = [descendsFrom(theirs, ours), descendsFrom(ours, theirs)];
    if (areAhead && weAreAhead) {
      Object.assign(ours, { tab: theirs.tab, match: theirs.match });
    } else if (areAhead) {
      const end = [theirs.record.line.plies.length];
      const cursor = this.atEnd ? end : (find(theirs.record.line, requestFor(ours).moves) ?? end);
      this.game = { ...theirs, cursor, flipped: ours.flipped, analysing: ours.analysing };
      await this.#refresh();
    } else if (weAreAhead) {
      remember(ours);
    } else {
      this.commit();
      this.changed();
    }
    if (!this.game.tab) this.takeLead();
    this.dispatchEvent(new Event('lead'));
  }

  #noteRemoval() {
    if (isRemoved(this.game)) notify('This game has been removed from those that the browser keeps. If you change it, it is kept again.');
  }

  takeLead() {
    if (this.learning || this.leads) return;
    if (isBehind(this.game)) attempt(() => this.catchUp());
    this.game.tab = this.#tab;
    this.remember();
    this.dispatchEvent(new Event('lead'));
  }

  /** Saves the game, and leaves it for another tab to run. */
  release() {
    if (this.learning || !this.leads) return;
    delete this.game.tab;
    remember(this.game);
  }

  /** @param {boolean} stale */
  #setStale(stale) {
    this.stale = stale;
    byId('board').ariaBusy = String(stale);
  }

  /** Returns a game's position, unless another has been asked for since. @type {(game: Game) => Promise<Position | undefined>} */
  async #fetchPosition(game) {
    const asked = ++this.#asked;
    this.#setStale(true);
    try {
      const position = await call('position', requestFor(game));
      return asked === this.#asked ? position : undefined;
    } finally {
      if (asked === this.#asked) this.#setStale(false);
    }
  }

  async #refresh() {
    const position = await this.#fetchPosition(this.game);
    if (position) this.#show(position);
  }

  /** @param {Position} position */
  #show(position) {
    const { record, match, played } = this.game;
    this.position = position;
    if (this.atEnd && record.result === '*' && position.result !== '*' && (match || !played)) {
      record.result = position.result;
      if (this.leads) this.commit();
    }
    this.changed();
  }

  /** Puts a game on the board. If its moves are refused, the old one stays. @param {Game} game */
  async open(game) {
    notify('');
    const position = await this.#fetchPosition(game);
    if (!position) return;
    if (game.id !== this.game.id) this.release();
    Object.assign(this, { game, editing: undefined, learning: undefined });
    game.tab = this.#tab;
    setCurrent(game);
    this.#show(position);
    this.#noteRemoval();
    if (!isBehind(game)) return;
    await this.catchUp();
    this.takeLead();
  }

  /** Sets the game aside for Learn, and shows another if one is given. @param {Game} [exercise] */
  learn(exercise) {
    this.release();
    this.learning = { game: this.learning?.game ?? this.game, awaitsMove: false };
    this.game = exercise ?? this.learning.game;
    this.editing = undefined;
    notify('');
    return this.#refresh();
  }

  /** A click on a list that is about to be redrawn may name a place that has gone. @param {Cursor} cursor */
  async go(cursor) {
    if (!isPlace(this.game.record.line, cursor)) return;
    this.game.cursor = cursor;
    await this.#refresh();
  }

  /** @param {Move} move */
  async play(move) {
    notify('');
    if (this.learning) {
      this.learning.awaitsMove = false;
      await this.go(addMove(this.game.record.line, this.game.cursor, move, false));
      this.dispatchEvent(new Event('answer'));
    } else if (this.mode === 'play') {
      this.dispatchEvent(new Event('move'));
      // The clock is read as the move is made, and a move after the flag does not count.
      if (!this.match) return;
      extend(this.game.record.line, move);
      this.game.cursor = [this.game.record.line.plies.length];
      this.commit();
      await this.#refresh();
    } else {
      await this.explore(this.game.cursor, [move]);
    }
  }

  /** Adds a line of analysis at a place, and shows it after some of its moves. @type {(from: Cursor, moves: Move[], shown?: number) => Promise<void>} */
  explore(from, moves, shown = moves.length) {
    if (this.game.match && !this.game.record.line.plies.length) {
      this.release();
      this.game = studyOf(this.game);
      this.game.record.tags = [];
    }
    const { record, played } = this.game;
    const { length } = record.line.plies;
    let cursor = from;
    const places = moves.map((move) => (cursor = addMove(record.line, cursor, move, played)));
    if (record.line.plies.length !== length) record.result = '*';
    this.game.cursor = places[shown - 1];
    this.commit();
    return this.#refresh();
  }

  /** @param {string} text */
  async playTyped(text) {
    if (this.looksBack) throw new Error('This is an earlier position. Press Back to the game, and then move.');
    if (!this.acceptsMoves) throw new Error('It is not your move.');
    const request = requestFor(this.game);
    const asked = this.#asked;
    /** @type {Position} */
    const after = await call('position', { ...request, moves: [...request.moves, text.replaceAll(' ', '')] });
    const move = this.position.legal.find(({ uci }) => uci === after.last?.uci);
    if (!move) throw new Error(`${text} is not a move.`);
    if (asked === this.#asked) await this.play(move);
  }
}
