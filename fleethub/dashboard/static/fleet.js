// From the server's view and the user's filters to what is drawn. No DOM.
const TROUBLES = new Set(["failed", "unreachable", "unavailable", "drifted"]);

export const isTrouble = (phase) => TROUBLES.has(phase);
export const phaseAt = (fleet, placement, member) => fleet.phases[placement.cells[member.index]] ?? "idle";

export function prepared(fleet) {
  for (const it of fleet.placements) it.id = it.namespace ? `${it.namespace}/${it.name}` : it.name;
  fleet.members.forEach((member, index) => (member.index = index));
  return fleet;
}

export function arranged(fleet, filters) {
  const rank = (phase) => (phase === "idle" ? fleet.phases.length : fleet.phases.indexOf(phase));
  let placements = fleet.placements.filter((it) => words(filters.placements).every((word) => it.id.includes(word)));
  let members = fleet.members.filter((it) => words(filters.clusters).every((word) => matches(it, word)));
  for (const member of members) {
    const phases = [member.trouble ? "unreachable" : "idle", ...placements.map((it) => phaseAt(fleet, it, member))];
    member.worst = phases.reduce((worst, phase) => (rank(phase) < rank(worst) ? phase : worst));
  }
  if (filters.troubles) {
    members = members.filter((it) => isTrouble(it.worst));
    placements = placements.filter((it) => isTrouble(it.phase));
  }
  // Only troubles change the order, so that rows hold still during a rollout.
  const order = (phase) => (isTrouble(phase) ? rank(phase) : fleet.phases.length);
  members.sort((a, b) => order(a.worst) - order(b.worst));
  placements.sort((a, b) => order(a.phase) - order(b.phase) || a.id.localeCompare(b.id));
  const zones = [...Map.groupBy(members, (it) => it.labels[filters.group] ?? "")]
    .sort(([a], [b]) => !a - !b || a.localeCompare(b))
    .map(([name, members]) => ({ name: name || "(no label)", members }));
  return { placements, zones };
}

export function tally(fleet, placement, members) {
  const counts = Object.fromEntries(fleet.phases.map((phase) => [phase, 0]));
  for (const member of members) {
    const phase = phaseAt(fleet, placement, member);
    if (phase !== "idle") counts[phase] += 1;
  }
  return counts;
}

const words = (text) => text.toLowerCase().split(/[\s,]+/).filter(Boolean);

function matches(member, word) {
  const labels = Object.entries(member.labels).map(([key, value]) => `/${key}=${value}`.toLowerCase());
  if (word.includes("=")) return labels.some((label) => label.endsWith(`/${word}`));
  return member.name.includes(word) || labels.some((label) => label.split("=")[1].includes(word));
}
