"""The checks of a label selector, wherever a kind has one."""

from apis.admission.checks import Check, Loops, listed, optional
from apis.admission.syntax import LABEL_KEY, LABEL_VALUE, is_label_key, is_label_value


def label_selector_checks(where: str, path: str, each: Loops) -> list[Check]:
    """`path` leads from `self` or a loop's variable to the selector. `where` tells the user which one is meant."""
    labels, tests = optional(f"{path}.matchLabels", "{}"), listed(f"{path}.matchExpressions")
    each_label, each_test = {**each, "key": labels}, {**each, "test": tests}
    values, label_value = listed("test.values"), f"{labels}[key]"
    return [
        Check(is_label_key("key"), f"as a matchLabels key in {where}, use {LABEL_KEY}", each_label, of="key"),
        Check(
            is_label_value(label_value),
            f"as a matchLabels value in {where}, use {LABEL_VALUE}",
            each_label,
            of=label_value,
        ),
        Check(
            is_label_key("test.key"), f"as a matchExpressions key in {where}, use {LABEL_KEY}", each_test, "test.key"
        ),
        Check(
            is_label_value("value"),
            f"as a matchExpressions value in {where}, use {LABEL_VALUE}",
            {**each_test, "value": values},
            of="value",
        ),
        Check(
            "test.operator in ['In', 'NotIn', 'Exists', 'DoesNotExist']",
            f"as a label operator in {where}, use In, NotIn, Exists or DoesNotExist",
            each_test,
            of="test.operator",
        ),
        Check(
            f"(test.operator in ['In', 'NotIn']) == (size({values}) > 0)",
            f"in {where}, give In and NotIn at least one value, and Exists and DoesNotExist none",
            each_test,
            of="test.key + ' ' + test.operator",
        ),
    ]
