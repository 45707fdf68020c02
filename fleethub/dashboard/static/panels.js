// What the side panel says of the fleet, a member, a placement, or a placement on one member.
import { counted, h, mark } from "./dom.js";
import { isTrouble, phaseAt } from "./fleet.js";

const LISTED = 8;
const STEP_WORDS = { True: "done", False: "not so", Unknown: "pending" };

const section = (title, ...content) => content.flat().some(Boolean) && [h("h3", {}, title), content];
const verdict = (tone, word, text) => h(`p.verdict.${tone}`, {}, h("b", {}, word), text && ` · ${text}`);
const signed = (points) => (points > 0 ? `+${points}` : String(points));

function table(headings, rows) {
  const row = (tag, cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  return rows.length > 0 && h("table", {}, row("th", headings), rows.map((cells) => row("td", cells)));
}

export class Panels {
  #open; #redraw; #lengths = new Map();

  constructor(open, redraw) {
    [this.#open, this.#redraw] = [open, redraw];
  }

  forgetLengths() {
    this.#lengths.clear();
  }

  fleet(fleet) {
    const entry = (it) => this.#entry(it.phase, it.id, it.phase, it.message, { placement: it.id });
    const moving = fleet.placements.filter((it) => !isTrouble(it.phase) && it.phase !== "available");
    const troubled = fleet.placements.filter((it) => isTrouble(it.phase));
    const members = fleet.members.filter((it) => it.trouble);
    return [
      h("h2", {}, troubled.length + members.length ? "Needs attention" : "Nothing needs attention"),
      h("p.faint", {}, "Choose any cell, even an empty one, to see why the placement is or is not on that cluster."),
      fleet.warnings.map((text) => verdict("held", "note", text)),
      section("Placements", this.#some("troubled", troubled, entry)),
      section("Members", this.#some("members", members, (it) => this.#entry("unreachable", it.name, it.health, it.trouble, { cluster: it.name }))),
      section("Under way", this.#some("moving", moving, entry)),
    ];
  }

  member(fleet, member) {
    const free = (name, it, unit) => it && this.#bar(name, it.available / unit, it.allocatable / unit, it.allocatable / unit);
    const placed = fleet.placements.map((it) => [it, phaseAt(fleet, it, member)]).filter(([, phase]) => phase !== "idle");
    return [
      h("h2", {}, member.name),
      h("p.faint", {}, ["MemberCluster", member.nodes && `${member.nodes} nodes`].filter(Boolean).join(" · ")),
      verdict(member.trouble ? "unreachable" : "available", member.health, member.trouble),
      section("Free capacity", free("CPU", member.cpu, 1), free("memory, GiB", member.memory, 2 ** 30)),
      section("Placements", this.#some("placed", placed, ([it, phase]) => this.#entry(phase, it.id, phase, "", { placement: it.id, cluster: member.name }))),
      section("Taints", member.taints.map((it) => h("p", {}, it))),
      section("Labels", table(["Key", "Value"], Object.entries(member.labels))),
    ];
  }

  placement(id, { status, explanation }) {
    const it = status.placement;
    const entry = (tone, word, text, cluster) => this.#entry(tone, cluster, word, text, { placement: id, cluster });
    const decision = (each) => entry(each.selected ? "available" : "idle", each.outcome, each.reason, each.name);
    return [
      h("h2", {}, id),
      h("p.faint", {}, `${it.kind} · ${it.policy} · revision ${it.revision || "none"}`),
      verdict(it.phase, it.phase, it.message || `on ${counted(it.available, "cluster")}`),
      [...new Set([...status.warnings, ...explanation.warnings])].map((text) => verdict("held", "note", text)),
      this.#run(status.run),
      section("Rollout", this.#steps(status.steps)),
      status.spreads.map((spread) => this.#shares(spread)),
      section("Not at rest", this.#some("restless", status.clusters, (each) => entry(each.phase, each.phase, each.message, each.name))),
      section("Picked", this.#some("picked", explanation.clusters.filter((each) => each.selected), decision)),
      section("Not picked", this.#some("unpicked", explanation.clusters.filter((each) => !each.selected), decision)),
    ];
  }

  cell(id, cluster, { status, explanation }) {
    const [[row], [why]] = [status.clusters, explanation.clusters];
    const mismatches = why?.rejection?.mismatches ?? [];
    const terms = why?.score?.terms ?? [];
    return [
      h("h2", {}, `${id} on ${cluster}`),
      h("p.faint", {}, [status.placement.policy, row?.zone, row?.revision && `revision ${row.revision}`].filter(Boolean).join(" · ")),
      row ? verdict(row.phase, row.phase, row.message) : verdict("idle", "not picked"),
      why && section("Why",
        h("p", {}, why.reason),
        table([why.rejection?.filter, "Needs", "Actual"], mismatches.map((it) => [it.subject, it.required, it.actual])),
        table(["Term", "Actual", "Points"], terms.map((it) => [it.rule, it.actual, signed(it.points)])),
        terms.length > 0 && h("p.faint", {}, `Spread ${why.score.spread} is compared first, then affinity ${why.score.affinity}.`)),
      row && section("Failures", this.#some("failures", row.failures, (it) => verdict("failed", it.object, it.message))),
      row && section("Drift", table(["Field", "Hub", "Member"], row.drift.map((it) => [[it.path, h("div.faint", {}, it.object)], it.hub || "absent", it.member || "absent"]))),
      row?.omitted > 0 && h("p.faint", {}, `and ${counted(row.omitted, "more object")}`),
      status.spreads.map((spread) => this.#shares(spread, cluster)),
      row && [this.#run(status.run, cluster), section("Rollout", this.#steps(row.steps))],
    ];
  }

  #entry(phase, name, word, text, target) {
    const attributes = { type: "button", "data-key": JSON.stringify([word, target]), onclick: () => this.#open(target) };
    return h(`button.entry.${phase}`, attributes, mark(phase), h("b", {}, name), h("span.word", {}, word), text && h("span.faint", {}, text));
  }

  #some(key, items, draw) {
    const length = this.#lengths.get(key) ?? LISTED;
    const onclick = () => {
      this.#lengths.set(key, length * 5);
      this.#redraw();
    };
    const more = items.length > length && h("button.more", { type: "button", "data-key": key, onclick }, `${items.length - length} more`);
    return [...items.slice(0, length).map(draw), more];
  }

  #steps(steps) {
    const step = (it) => h(`li.${it.status}`, {}, h("span.word", {}, STEP_WORDS[it.status]), it.name, it.status !== "True" && h("div.faint", {}, it.message));
    return steps.length > 0 && h("ol.steps", {}, steps.map(step));
  }

  #run(run, cluster) {
    const stage = (it) =>
      h(`li.${it.state}`, {},
        h("span.word", {}, `${it.updated}/${it.clusters.length} · ${it.state}`),
        it.clusters.includes(cluster) ? h("b", {}, `${it.name} (this cluster)`) : it.name,
        it.waitingFor.length > 0 && h("div.faint", {}, `Waits for ${it.waitingFor.join(" and ")}`));
    return run && section("Staged update", h("p.faint", {}, `${run.name}: ${run.state}`), h("ol.steps", {}, run.stages.map(stage)));
  }

  #shares(spread, cluster) {
    const shares = spread.shares.toSorted((a, b) => (b.cluster === cluster) - (a.cluster === cluster) || b.replicas - a.replicas);
    const most = Math.max(...shares.map((it) => it.replicas), 1);
    const figures = `${spread.workload}: ${counted(spread.replicas, "replica")} by ${spread.policy || "no policy yet"}`;
    return section("Replicas, ready of assigned",
      h("p.faint", {}, figures, spread.pending > 0 && `, ${spread.pending} pending`),
      this.#some(spread.name, shares, (it) => this.#bar(it.cluster, it.ready, it.replicas, most, it.cluster === cluster)));
  }

  #bar(name, part, whole, most, here = false) {
    const width = (a, b) => ({ style: { width: `${b ? (100 * a) / b : 0}%` } });
    const bar = h("span.bar", width(whole, most), h("i", width(part, whole)));
    return h(here ? "div.share.here" : "div.share", {}, h("span", {}, name), h("span", {}, bar), h("span", {}, `${Math.round(part)}/${Math.round(whole)}`));
  }
}
