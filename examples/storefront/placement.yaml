# The namespace and all that is in it go to every member, including those that join later.
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: storefront
spec:
  resourceSelectors:
    - group: ""
      version: v1
      kind: Namespace
      name: storefront
  policy:
    placementType: PickAll
