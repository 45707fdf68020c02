import operator
from collections.abc import Iterator

from apis.policy import ClusterSelectorTerm, PropertyRequirement
from apis.quantity import parse_quantity
from hub.scheduler.cluster import Cluster
from hub.scheduler.framework import Plugin, Rejection, Request

COMPARISONS = {
    "Gt": operator.gt,
    "Ge": operator.ge,
    "Eq": operator.eq,
    "Ne": operator.ne,
    "Lt": operator.lt,
    "Le": operator.le,
}


class RequiredAffinity(Plugin):
    """Keeps a placement on clusters that satisfy one of its required terms."""

    def filter(self, policy: Request, cluster: Cluster) -> Rejection | None:
        objections = []
        for term in policy.required_terms:
            objection = _objection(term, cluster)
            if objection is None:
                return None
            objections.append(objection)
        return Rejection("; ".join(objections)) if objections else None

    def properties(self, policy: Request) -> Iterator[str]:
        return (requirement.name for term in policy.required_terms for requirement in term.property_requirements)


def _objection(term: ClusterSelectorTerm, cluster: Cluster) -> str | None:
    if term.label_selector and not term.label_selector.matches(cluster.labels):
        return f"its labels do not match {term.label_selector.text}"
    for requirement in term.property_requirements:
        if objection := _compare(requirement, cluster):
            return objection
    return None


def _compare(requirement: PropertyRequirement, cluster: Cluster) -> str | None:
    if requirement.name not in cluster.properties:
        return f"it does not report the property {requirement.name}"
    value = cluster.quantity(requirement.name)
    if value is None:
        return f"its property {requirement.name} is not a quantity"
    if not COMPARISONS[requirement.operator](value, parse_quantity(requirement.values[0])):
        return f"it does not satisfy {requirement}"
    return None
