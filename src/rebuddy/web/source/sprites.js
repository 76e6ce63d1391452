// Play the frames that Python drew, filling in the pet's eye and colour.

const painters = new WeakMap(); // a moving element: how to draw it at a tick
let tick = 0;
let clock = null;

function setPaused(isPaused) {
  clearInterval(clock);
  clock = isPaused ? null : setInterval(advance, DATA.sprites.tickMs);
}

function advance() {
  tick += 1;
  for (const box of document.querySelectorAll(".sprite")) painters.get(box)?.();
}

/** Rows of [glyph, style], one for each cell. */
const cellsOf = (frame) =>
  frame.map((row) => row.flatMap(([text, style]) => [...text].map((glyph) => [glyph, style])));

function spriteCells(pet, pose, at) {
  const { beats, frames, shimmer, eyeMark } = DATA.sprites;
  const beat = beats[pose][at % beats[pose].length];
  const shades = pet.shiny && cellsOf(shimmer[pose][beat]);
  return cellsOf(frames[pet.species][pet.hat][pose][beat]).map((row, y) =>
    row.map(([glyph, style], x) => [
      glyph === eyeMark ? pet.eye : glyph,
      style || (shades ? shades[y][x][1] : DATA.rarities[pet.rarity].colour),
    ]),
  );
}

/** An element that shows `cellsAt(ticks since it was made)`. */
function picture(cellsAt, isMoving) {
  const rows = cellsAt(0).map((row) => element("div", {}, ...row.map(() => element("span", {}))));
  const box = element("div", { className: "sprite", ariaHidden: "true" }, ...rows);
  const start = tick;
  const paint = () =>
    cellsAt(tick - start).forEach((row, y) =>
      row.forEach((cell, x) => paintCell(rows[y].children[x], cell)),
    );
  paint();
  if (isMoving) painters.set(box, paint);
  return box;
}

function paintCell(span, [glyph, style]) {
  if (span.textContent !== glyph) span.textContent = glyph;
  if (span.dataset.style === style) return;
  const words = style.split(" ");
  span.dataset.style = style;
  span.style.color = words.find((word) => word.startsWith("#")) ?? "";
}

function sprite(pet, pose = "idle", lead = 0) {
  const box = picture((at) => spriteCells(pet, pose, clock ? at + lead : 0), true);
  const label = `${describe(pet)}, eyes: ${DATA.eyeWords[pet.eye]}, hat: ${pet.hat}`;
  return Object.assign(box, { role: "img", ariaHidden: null, ariaLabel: label });
}

function portrait(species) {
  const pet = { ...DATA.species[species].outfit, species, hat: "none" };
  return picture(() => spriteCells(pet, "idle", 0), false);
}

function hatPicture(hat) {
  const [top] = cellsOf(DATA.sprites.frames[DATA.traits.species[0]][hat].idle[0]);
  return picture(() => [top.filter(([glyph]) => glyph !== " ")], false);
}

function hearts() {
  const frames = DATA.sprites.hearts;
  const box = picture((at) => cellsOf(frames[at % frames.length]), true);
  box.classList.add("hearts");
  return box;
}
