"""For each rule about a spec: a part of its message, a spec that passes, and a similar one that does not."""

from typing import NamedTuple

from e2e.admission.objects import CONFIG_MAPS, CRP, MEMBER, REPLICA_SPREAD, RP, targeting

NAMESPACES = {"group": "", "version": "v1", "kind": "Namespace"}
NARROWED = NAMESPACES | {"name": "app", "selectionScope": "NamespaceWithResourceSelectors"}
RESOURCES = "resources.kubernetes-fleet.io/"
SORTER = {"name": "cost", "sortOrder": "Ascending"}
SPREAD = [{"topologyKey": "zone"}]
GPU, SPOT = {"key": "gpu", "operator": "Exists"}, {"key": "example.com/spot", "value": "yes"}


class Case(NamedTuple):
    says: str
    accepted: dict
    refused: dict
    stored: dict | None = None
    """If given, the other two are merge patches of this spec."""
    kinds: tuple[str, ...] = (CRP, RP)


def selecting(*selectors, **more):
    return {"resourceSelectors": list(selectors), **more}


def pick(kind, **fields):
    return {"policy": {"placementType": f"Pick{kind}", **fields}}


def required(*terms):
    affinity = {"requiredDuringSchedulingIgnoredDuringExecution": {"clusterSelectorTerms": list(terms)}}
    return pick("All", affinity={"clusterAffinity": affinity})


def preferring(*terms):
    weighted = [{"weight": 10, "preference": term} for term in terms]
    return {"clusterAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": weighted}}


def preferred(*terms):
    return pick("N", numberOfClusters=1, affinity=preferring(*terms))


def comparing(*texts):
    tests = [
        {"name": name, "operator": operator, "values": values} for name, operator, *values in map(str.split, texts)
    ]
    return {"propertySelector": {"matchExpressions": tests}}


def needs(*texts):
    return required(comparing(*texts))


def sorted_by(name):
    return preferred({"propertySorter": SORTER | {"name": name}})


def tolerating(*tolerations):
    return pick("All", tolerations=list(tolerations))


def strategy(**fields):
    return {"strategy": fields}


def tainted(*taints):
    return {"taints": [{"key": key, "value": value, "effect": "NoSchedule"} for key, value in taints]}


def label_selector_cases(where, spec_with):
    def labels(key, value):
        return spec_with({"labelSelector": {"matchLabels": {"fine": "", key: value}}})

    def test(key, operator, *values):
        tests = [{"key": "fine", "operator": "Exists"}, {"key": key, "operator": operator, "values": list(values)}]
        return spec_with({"labelSelector": {"matchExpressions": tests}})

    return [
        Case(f"matchLabels key in {where}", labels("example.com/A_b", "x"), labels("a/b/c", "x")),
        Case(f"matchLabels key in {where}", labels("p" * 253 + "/a", "x"), labels("p" * 254 + "/a", "x")),
        Case(f"matchLabels value in {where}", labels("a", "v" * 63), labels("a", "v" * 64)),
        Case(f"matchExpressions key in {where}", test("a", "Exists"), test("", "Exists")),
        Case(f"matchExpressions value in {where}", test("a", "In", "", "b"), test("a", "In", "b", "c\n")),
        Case(f"label operator in {where}", test("a", "DoesNotExist"), test("a", "Gt", "1")),
        Case(f"in {where}, give In", test("a", "NotIn", "b"), test("a", "NotIn")),
        Case(f"in {where}, give In", test("a", "Exists"), test("a", "Exists", "b")),
    ]


def _property_name_cases(where, spec_with):
    of_resources = [
        ("available-nvidia.com/gpu", "free-nvidia.com/gpu"),
        ("total-cpu", "total-"),
        ("allocatable-hugepages-2Mi", "allocatable-a/b/c"),
    ]
    others = [("kubernetes-fleet.io/node-count", "nodes?"), ("Sizes/large_2/count", "sizes//count")]
    return [
        *(Case(f"in {where}, follow", *(spec_with(RESOURCES + name) for name in pair)) for pair in of_resources),
        *(Case(f"property name in {where}", *map(spec_with, pair)) for pair in others),
    ]


def _contradiction(accepted, refused):
    return Case("no cluster can meet both", needs(*accepted.split(",")), needs(*refused.split(",")))


def _limit(name, accepted, refused):
    return Case(f"as {name}, use", *(strategy(rollingUpdate={name: value}) for value in (accepted, refused)))


def _subsets(policy, field, *values):
    return {"policy": policy, "subsets": [{"name": f"s{index}", field: value} for index, value in enumerate(values)]}


def _caps(*values):
    return _subsets("Subsets", "maxReplicas", *values)


def _spread(says, accepted, refused, stored=None):
    return Case(says, accepted, refused, stored, kinds=(REPLICA_SPREAD,))


_TWO_OF = {"numberOfClusters": 2}
_ACCESSIBLE = {"statusReportingScope": "NamespaceAccessible"}
_SERVER_SIDE = {"serverSideApplyConfig": {"force": True}}

CASES = [
    Case(
        "either name or labelSelector",
        selecting(CONFIG_MAPS | {"name": "", "labelSelector": {}}),
        selecting(CONFIG_MAPS | {"name": "a", "labelSelector": {}}),
    ),
    *label_selector_cases("resourceSelectors", lambda term: selecting(CONFIG_MAPS, CONFIG_MAPS | term)),
    *label_selector_cases("a required term", lambda term: required({}, term)),
    *label_selector_cases("a preferred term", lambda term: preferred({}, term)),
    Case("remove the other Namespace", selecting(NARROWED, CONFIG_MAPS), selecting(NARROWED, NAMESPACES)),
    Case("the Namespace by name", selecting(NARROWED), selecting(NARROWED | {"name": ""})),
    Case("the Namespace by name", selecting(NARROWED), selecting(NARROWED | {"name": "", "labelSelector": {}})),
    Case("exactly one Namespace", selecting(NAMESPACES, **_ACCESSIBLE), _ACCESSIBLE, kinds=(CRP,)),
    Case(
        "exactly one Namespace",
        selecting(NAMESPACES, NAMESPACES),
        selecting(NAMESPACES, NAMESPACES, **_ACCESSIBLE),
        kinds=(CRP,),
    ),
    Case(
        "statusReportingScope cannot change",
        {"revisionHistoryLimit": 3},
        {"statusReportingScope": None},
        stored=selecting(NAMESPACES, **_ACCESSIBLE),
        kinds=(CRP,),
    ),
    Case("policy cannot be removed", required({}), {"policy": None}, stored=pick("All"), kinds=(RP,)),
    Case("placementType cannot change", pick("All"), pick("N", **_TWO_OF), stored={}),
    Case("placementType cannot change", pick("N", numberOfClusters=3), {"policy": None}, stored=pick("N", **_TWO_OF)),
    *(
        Case("PickFixed takes no", pick("Fixed"), pick("Fixed", **extra))
        for extra in ({"affinity": {}}, _TWO_OF, {"topologySpreadConstraints": SPREAD}, {"tolerations": [GPU]})
    ),
    *(
        Case("PickAll takes no", pick("All"), pick("All", **extra))
        for extra in ({"clusterNames": ["a"]}, _TWO_OF, {"topologySpreadConstraints": SPREAD})
    ),
    Case("PickN needs", pick("N", numberOfClusters=0), pick("N")),
    Case("PickN needs", pick("N", **_TWO_OF), pick("N", **_TWO_OF, clusterNames=["a"])),
    Case("a MemberCluster's name", pick("Fixed", clusterNames=["a.b-c"]), pick("Fixed", clusterNames=["a", "B"])),
    Case("a MemberCluster's name", pick("Fixed", clusterNames=["a" * 63]), pick("Fixed", clusterNames=["a" * 64])),
    Case("this cluster only once", pick("Fixed", clusterNames=["a", "b"]), pick("Fixed", clusterNames=["a", "b", "a"])),
    Case("PickAll ranks no", pick("All", affinity=preferring()), pick("All", affinity=preferring({}))),
    Case("move propertySorter", preferred({"propertySorter": SORTER}), required({"propertySorter": SORTER})),
    Case("move propertySelector", needs("a Gt 1"), preferred(comparing("a Gt 1"))),
    Case("at most 20 matchExpressions", needs(*["a Ge 1"] * 20), needs(*["a Ge 1"] * 21)),
    *_property_name_cases("a propertySelector", lambda name: needs(f"{name} Gt 1")),
    *_property_name_cases("a propertySorter", sorted_by),
    Case("property operator", needs("a Ne 1"), needs("a In 1")),
    Case("exactly one value", needs("a Eq 1"), needs("a Eq")),
    Case("use a quantity", needs("a Gt -1.5Gi", "a Lt +2e3", "a Ne .5", "a Ge 5."), needs("a Gt 1GB", "a Lt 1")),
    Case("use a quantity", needs("a Gt 1", "a Lt 1e99"), needs("a Gt 1", "a Lt 1e999999999")),
    _contradiction("a Eq 1,a Eq 1000m,b Eq 2", "a Eq 1,a Eq 2"),
    _contradiction("a Eq 1,a Ne 2", "a Ne 1Ki,a Eq 1024"),
    _contradiction("a Gt 1,a Lt 2", "a Lt 1,a Gt 2"),
    _contradiction("a Ge 1,a Le 1", "a Gt 1,a Le 1"),
    _contradiction("a Ge 1,a Ne 1", "a Ge 1,a Lt 1"),
    _contradiction("a Ge 1,a Eq 1", "a Gt 1,a Eq 1"),
    _contradiction("a Le 1,a Eq 1", "a Le 1,a Eq 2"),
    Case("remove value", tolerating(GPU), tolerating(GPU | {"value": "a"})),
    Case("set key", tolerating({"operator": "Exists"}), tolerating({"value": "a"})),
    Case("toleration's key", tolerating(SPOT), tolerating({"key": "a b"})),
    Case("toleration's value", tolerating({"key": "a"}), tolerating({"key": "a", "value": "-"})),
    Case(
        "this toleration only once",
        tolerating(GPU, GPU | {"effect": "NoSchedule"}),
        tolerating(GPU, SPOT, GPU | {"value": ""}),
    ),
    Case("can only be added", tolerating(SPOT, GPU), tolerating(SPOT), stored=tolerating(GPU)),
    Case("can only be added", tolerating(SPOT, GPU), tolerating(SPOT | {"value": "no"}), stored=tolerating(SPOT)),
    Case("can only be added", tolerating(GPU), pick("All", tolerations=None), stored=tolerating(GPU)),
    Case("back from External", strategy(type="External"), strategy(type="RollingUpdate"), strategy(type="External")),
    Case("back from External", {"revisionHistoryLimit": 3}, {"strategy": None}, stored=strategy(type="External")),
    Case("remove rollingUpdate", strategy(type="External"), strategy(type="External", rollingUpdate={}), stored={}),
    Case("remove rollingUpdate", strategy(rollingUpdate={}), strategy(type="External", rollingUpdate={})),
    *(_limit(name, *pair) for name in ("maxUnavailable", "maxSurge") for pair in ((0, -1), ("5%", "5"))),
    Case(
        "remove serverSideApplyConfig",
        strategy(applyStrategy=_SERVER_SIDE | {"type": "ServerSideApply"}),
        strategy(applyStrategy=_SERVER_SIDE),
    ),
    Case(
        "set destination",
        strategy(reportBackStrategy={"type": "Mirror", "destination": "WorkAPI"}),
        strategy(reportBackStrategy={"type": "Mirror"}),
    ),
    Case("taint's key", tainted(("example.com/gpu", "")), tainted(("Example.com/gpu", "")), kinds=(MEMBER,)),
    Case("taint's value", tainted(("a", "b.c")), tainted(("a", "b c")), kinds=(MEMBER,)),
    Case("this taint only once", tainted(("a", "b"), ("a", "c")), tainted(("a", "b"), ("a", "b")), kinds=(MEMBER,)),
    _spread("targetRef cannot change", {"policy": "EvenSpread"}, targeting("Deployment", "api"), stored={}),
    _spread("Subsets needs subsets", _caps(None), _caps()),
    _spread("subsets go with policy", _subsets(None, "weight", 1), _subsets("EvenSpread", "weight", None)),
    _spread("subsets take weight", _subsets("Weighted", "weight", 0, 2), _subsets("Weighted", "maxReplicas", 1)),
    _spread("subsets take weight", _caps(1), _subsets("Subsets", "weight", 1)),
    _spread("name must be unique", _subsets("Subsets", "name", "a", "b"), _subsets("Subsets", "name", "a", "b", "a")),
    _spread("maxReplicas must be 0 or more", _caps(0), _caps(-1)),
    _spread("all numbers or all percentages", _caps("20%", None), _caps("20%", 5)),
    _spread("add up to 100% or less", _caps("20%", "20%", "60%", None), _caps("20%", "21%", "60%")),
    *(
        _spread("numbers for a StatefulSet", targeting(kind) | _caps(5, None), targeting(kind) | _caps("50%"))
        for kind in ("StatefulSet", "AdvancedStatefulSet")
    ),
    _spread(
        "must not exceed maxClusters",
        {"autoscale": {"maxClusters": 1}},
        {"autoscale": {"minClusters": 3, "maxClusters": 2}},
    ),
]

NAMED_CASES = {f"{kind.lower()}-{number}": (kind, case) for number, case in enumerate(CASES) for kind in case.kinds}
LONG_NAME = "shorten the name"
