import { directionTo, distancesTo, findPath, fogOf, isBlocked, neighbors, Position } from "gridot";

const distance = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** The next input of a plain player, who knows only what the fog has shown: he fights, loots, explores, and goes down. */
export function nextInput({ tree, board }, calling) {
  const hero = tree.getNode("hero");
  const { dialog } = tree;
  if (dialog?.choices.includes(calling)) return `answer ${calling}`;
  const { fighter, position, pack } = hero;
  const isHurt = fighter.health < 0.4 * fighter.maxHealth;
  if (dialog?.choices.includes("potion for 25 gold"))
    return hero.gold >= 25 ? "answer potion for 25 gold" : "answer nothing";
  if (dialog) return isHurt && pack.has("potion") ? "answer potion" : "answer firestorm";
  const foes = hero.monstersInSight();
  if ((isHurt && pack.has("potion")) || (foes.length > 2 && pack.has("firestorm"))) return "use";
  const canCast = fighter.mana >= fighter.abilities[0].manaCost;
  if (foes.length > 0 && canCast && (calling === "Mage" || distance(foes[0].position, position) > 1)) return "cast";

  const fog = fogOf(tree);
  const seen = (...looks) =>
    tree
      .query(Position)
      .flatMap((node) => (looks.includes(node.look) && fog.isSeen(node.position) ? node.position : []));
  const [stairs] = seen("stairs");
  const passable = (cell) => fog.isSeen(cell) && !isBlocked(board, cell) && !(stairs && distance(cell, stairs) === 0);
  const wanted = [
    ...foes.map((foe) => foe.position),
    ...seen("gold", "potion", "firestorm", ...(hero.gold >= 25 ? ["trader"] : [])),
  ];
  for (const goal of wanted) {
    const [step] = findPath(board, position, goal, { passable }) ?? [];
    if (step) return directionTo(position, step);
  }
  const isFrontier = (cell) => passable(cell) && neighbors(board, cell).some((each) => !fog.isSeen(each));
  const goals = stairs && findPath(board, position, stairs, { passable }) ? stairs : board.cells().filter(isFrontier);
  const [step] = distancesTo(board, goals, { passable: (cell) => fog.isSeen(cell) && !isBlocked(board, cell) }).nearer(
    position,
  );
  return step ? directionTo(position, step) : "rest";
}
