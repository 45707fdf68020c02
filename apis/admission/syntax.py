"""CEL tests of strings. They are patterns, because Kubernetes 1.30 has no format library."""

_NAME = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_SUBDOMAIN = "[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*"
# No more digits than the scheduler reads.
_QUANTITY = "[+-]?([0-9]{1,64}([.][0-9]{0,64})?|[.][0-9]{1,64})([KMGTPE]i|[eE][+-]?[0-9]{1,2}|[numkMGTPE])?"

LABEL_VALUE = "at most 63 letters, digits, '-', '_' or '.', starting and ending with a letter or digit"
LABEL_KEY = f"an optional DNS prefix and '/', then {LABEL_VALUE}"


def is_label_key(string: str) -> str:
    return f"({string}.matches('^({_SUBDOMAIN}/)?{_NAME}$') && {string}.indexOf('/') <= 253)"


def is_label_value(string: str) -> str:
    return f"{string}.matches('^({_NAME})?$')"


def is_cluster_name(string: str) -> str:
    return f"(size({string}) <= 63 && {string}.matches('^{_SUBDOMAIN}$'))"


def is_property_name(string: str) -> str:
    return f"({string}.matches('^({_SUBDOMAIN}/)?{_NAME}(/{_NAME})*$') && {string}.indexOf('/') <= 253)"


def is_quantity(string: str) -> str:
    return f"{string}.matches('^{_QUANTITY}$')"
