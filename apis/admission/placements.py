"""What a valid placement is, beyond the rules of its CRD."""

from apis.admission.checks import Check, distinct, listed, optional, present, spec_policy, text
from apis.admission.label_selectors import label_selector_checks
from apis.admission.properties import property_name_checks, property_selector_checks
from apis.admission.syntax import LABEL_KEY, LABEL_VALUE, is_cluster_name, is_label_key, is_label_value
from apis.model import Json, Rule
from apis.placement import ClusterResourcePlacement, ResourcePlacement

_AFFINITY = "self.spec.policy.affinity.clusterAffinity"
_NAMESPACE_SELECTORS = "self.spec.resourceSelectors.filter(it, it.group == '' && it.kind == 'Namespace')"


def policies() -> list[Json]:
    both = (ClusterResourcePlacement, ResourcePlacement)
    name = Check("size(self.metadata.name) <= 63", "shorten the name to at most 63 characters")
    status_copy = Check(
        f"self.spec.statusReportingScope != 'NamespaceAccessible' || size({_NAMESPACE_SELECTORS}) == 1",
        "select exactly one Namespace, or use statusReportingScope ClusterScopeOnly",
    )
    return [
        *spec_policy("placements", both, [name, *_selectors(), *_strategy()]),
        *spec_policy("placement-policies", both, [*_cluster_names(), *_affinity(), *_tolerations()]),
        *spec_policy("placement-status-scope", [ClusterResourcePlacement], [status_copy]),
    ]


def _selectors() -> list[Check]:
    narrowed = {"selector": f"{_NAMESPACE_SELECTORS}.filter(it, it.selectionScope == 'NamespaceWithResourceSelectors')"}
    return [
        *label_selector_checks(
            "resourceSelectors", "selector.labelSelector", {"selector": "self.spec.resourceSelectors"}
        ),
        Check(
            f"size({_NAMESPACE_SELECTORS}) == 1",
            "with selectionScope NamespaceWithResourceSelectors, remove the other Namespace selectors",
            narrowed,
        ),
        Check(
            f"{text('selector.name')} != '' && !has(selector.labelSelector)",
            "with selectionScope NamespaceWithResourceSelectors, select the Namespace by name, without labelSelector",
            narrowed,
        ),
    ]


def _strategy() -> list[Check]:
    strategy = "self.spec.strategy"
    limits = {name: f"{strategy}.rollingUpdate.{name}" for name in ("maxUnavailable", "maxSurge")}
    return [
        Check(
            f"!{present(f'{strategy}.rollingUpdate')} || {strategy}.type != 'External'",
            "remove rollingUpdate when strategy.type is External",
        ),
        *(
            Check(
                f"!{present(path)} || (type({path}) == int ? {path} >= 0 : {path}.endsWith('%'))",
                f"as {name}, use a number of 0 or more without quotes, or a percentage",
            )
            for name, path in limits.items()
        ),
        Check(
            f"!{present(f'{strategy}.applyStrategy.serverSideApplyConfig')} || "
            f"{strategy}.applyStrategy.type == 'ServerSideApply'",
            "remove serverSideApplyConfig, or set applyStrategy.type to ServerSideApply",
        ),
    ]


def _cluster_names() -> list[Check]:
    names = listed("self.spec.policy.clusterNames")
    return [
        Check(
            is_cluster_name("name"),
            "in clusterNames, use a MemberCluster's name: at most 63 lower-case letters, digits, '-' or '.'",
            {"name": names},
            of="name",
        ),
        distinct(names, "list this cluster only once in clusterNames"),
    ]


def _affinity() -> list[Check]:
    required = {"term": listed(f"{_AFFINITY}.requiredDuringSchedulingIgnoredDuringExecution.clusterSelectorTerms")}
    preferences = listed(f"{_AFFINITY}.preferredDuringSchedulingIgnoredDuringExecution")
    preferred = {"term": f"{preferences}.map(it, it.preference)"}
    sorters = {"term": f"{preferred['term']}.filter(it, has(it.propertySorter))"}
    return [
        Check(
            f"{optional('self.spec.policy.placementType', repr('PickAll'))} != 'PickAll' || size({preferences}) == 0",
            "PickAll ranks no clusters: remove preferredDuringSchedulingIgnoredDuringExecution, or use PickN",
        ),
        Check("!has(term.propertySorter)", "move propertySorter from the required term to a preferred one", required),
        Check(
            "!has(term.propertySelector)", "move propertySelector from the preferred term to a required one", preferred
        ),
        *label_selector_checks("a required term", "term.labelSelector", required),
        *label_selector_checks("a preferred term", "term.labelSelector", preferred),
        *property_selector_checks("term.propertySelector", required),
        *property_name_checks("a propertySorter", "term.propertySorter.name", sorters),
    ]


def _tolerations() -> list[Check | Rule]:
    now, before = (listed(f"{obj}.spec.policy.tolerations") for obj in ("self", "oldSelf"))
    key, value = text("it.key"), text("it.value")
    valid_key, valid_value = f"({key} == '' || {is_label_key(key)})", is_label_value(value)
    spelled = f"[{key}, it.operator, {value}, {text('it.effect')}].join(' ').trim()"
    return [
        Check(valid_key, f"as a toleration's key, use {LABEL_KEY}", {"it": now}, of=key),
        Check(valid_value, f"as a toleration's value, use {LABEL_VALUE}", {"it": now}, of=value),
        distinct(f"{now}.map(it, {spelled})", "list this toleration only once"),
        Rule(  # a malformed one may go, or it could never be repaired
            f"[{now}.map(it, {spelled})].all(kept, {before}.all(it, "
            f"{spelled} in kept || !({valid_key} && {valid_value})))",
            "tolerations can only be added: put the earlier ones back, or create a new placement",
        ),
    ]
