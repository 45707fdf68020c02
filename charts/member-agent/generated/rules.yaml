# Written by `make generate`. Do not edit.
own:
- apiGroups:
  - placement.kubernetes-fleet.io
  resources:
  - appliedworks
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
- apiGroups:
  - placement.kubernetes-fleet.io
  resources:
  - appliedworks/status
  - appliedworks/finalizers
  verbs:
  - update
  - patch
shared: []
