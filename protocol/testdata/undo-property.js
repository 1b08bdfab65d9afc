// Given the page's tree module, returns what went wrong, or ''.
(tree) => {
  let seed = 1;
  const random = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const anyMove = () => ((uci) => ({ uci, san: uci }))('abc'[random(3)]);
  const text = (line) => JSON.stringify(line, (name, value) => (Array.isArray(value) && !value.length ? undefined : value));
  for (let round = 0; round < 300; round++) {
    const fixed = round % 2 === 1;
    const main = { plies: fixed ? [anyMove(), anyMove()] : [] };
    const known = [[]];
    const add = () => {
      const present = known.filter((moves) => tree.find(main, moves));
      const [from, move] = [present[random(present.length)], anyMove()];
      known.push([...from, move.uci]);
      return tree.addMove(main, tree.find(main, from), move, fixed);
    };
    for (let step = 0; step < 12; step++) {
      add();
      const cursor = tree.find(main, known[1 + random(known.length - 1)]);
      if (fixed && cursor.length === 1) continue;
      const [before, edits] = [text(main), random(3)];
      const cutting = tree.cut(main, cursor);
      for (let edit = 0; edit < edits; edit++) add();
      tree.uncut(main, cutting, fixed);
      const lost = known.find((moves) => !tree.find(main, moves));
      if (lost) return `round ${round}: ${lost} is lost from ${text(main)}`;
      if (!edits && step === 0 && text(main) !== before) return `round ${round}: ${before} has become ${text(main)}`;
      if (fixed && main.plies.length !== 2) return `round ${round}: the game as played has changed`;
    }
  }
  return '';
}
