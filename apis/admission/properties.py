"""The checks of property selectors and sorters."""

from apis.admission.checks import Check, Loops, listed
from apis.admission.syntax import LABEL_VALUE, is_label_key, is_property_name, is_quantity
from apis.names import Property

# Requirements are compared in pairs, which must fit the API server's budget for one expression.
MAX_REQUIREMENTS = 20


def property_name_checks(where: str, name: str, each: Loops) -> list[Check]:
    prefix = Property.RESOURCE_PREFIX
    of_resource, rest = f"{name}.startsWith('{prefix}')", f"{name}.substring({len(prefix)})"
    return [
        Check(
            f"!{of_resource} || ({rest}.matches('^(total|allocatable|available)-[A-Za-z0-9]') && {is_label_key(rest)})",
            f"in {where}, follow {prefix} with total-, allocatable- or available- and a resource, "
            "as in available-cpu or available-nvidia.com/gpu",
            each,
            of=name,
        ),
        Check(
            f"{of_resource} || {is_property_name(name)}",
            f"as a property name in {where}, use an optional DNS prefix and parts joined by '/', each of {LABEL_VALUE}",
            each,
            of=name,
        ),
    ]


def property_selector_checks(path: str, each: Loops) -> list[Check]:
    tests = listed(f"{path}.matchExpressions")
    each_test = {**each, "test": tests}
    readable = f"{tests}.filter(test, size(test.values) == 1 && {is_quantity('test.values[0]')})"
    order = "quantity(low.values[0]).compareTo(quantity(high.values[0]))"
    return [
        Check(
            f"size({tests}) <= {MAX_REQUIREMENTS}",
            f"keep a propertySelector to at most {MAX_REQUIREMENTS} matchExpressions",
            each,
        ),
        *property_name_checks("a propertySelector", "test.name", each_test),
        Check(
            "test.operator in ['Gt', 'Ge', 'Lt', 'Le', 'Eq', 'Ne']",
            "as a property operator, use Gt, Ge, Lt, Le, Eq or Ne",
            each_test,
            of="test.operator",
        ),
        Check("size(test.values) == 1", "compare this property with exactly one value", each_test, of="test.name"),
        Check(
            is_quantity("value"),
            "as a property's value, use a quantity such as 3, 250m or 16Gi",
            {**each_test, "value": "test.values"},
            of="value",
        ),
        Check(
            f"high.operator == 'Ne' ? (low.operator != 'Eq' || {order} != 0) : "
            f"{order} < (low.operator == 'Gt' || high.operator == 'Lt' ? 0 : 1)",
            "no cluster can meet both requirements: change one, or move it to a term of its own",
            {
                **each,
                "tests": f"[{readable}]",
                "low": "tests.filter(test, test.operator in ['Gt', 'Ge', 'Eq'])",
                "high": "tests.filter(test, test.name == low.name && test.operator in ['Lt', 'Le', 'Eq', 'Ne'])",
            },
            of="low.name + ' ' + low.operator + ' ' + low.values[0] + ' and ' + high.operator + ' ' + high.values[0]",
        ),
    ]
