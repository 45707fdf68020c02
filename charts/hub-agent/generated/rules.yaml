# Written by `make generate`. Do not edit.
own:
- apiGroups:
  - cluster.kubernetes-fleet.io
  resources:
  - memberclusters
  - internalmemberclusters
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
- apiGroups:
  - cluster.kubernetes-fleet.io
  resources:
  - memberclusters/status
  - internalmemberclusters/status
  - memberclusters/finalizers
  - internalmemberclusters/finalizers
  verbs:
  - update
  - patch
- apiGroups:
  - placement.kubernetes-fleet.io
  resources:
  - clusterresourceplacements
  - clusterschedulingpolicysnapshots
  - clusterresourcesnapshots
  - clusterresourcebindings
  - clusterresourceoverrides
  - clusterresourceoverridesnapshots
  - clusterstagedupdateruns
  - clusterstagedupdatestrategies
  - clusterapprovalrequests
  - resourceplacements
  - schedulingpolicysnapshots
  - resourcesnapshots
  - resourcebindings
  - resourceoverrides
  - resourceoverridesnapshots
  - stagedupdateruns
  - stagedupdatestrategies
  - approvalrequests
  - clusterresourceplacementstatuses
  - clusterresourceenvelopes
  - resourceenvelopes
  - clusterresourceplacementevictions
  - clusterresourceplacementdisruptionbudgets
  - works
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
  - clusterresourceplacements/status
  - clusterschedulingpolicysnapshots/status
  - clusterresourcesnapshots/status
  - clusterresourcebindings/status
  - clusterstagedupdateruns/status
  - clusterstagedupdatestrategies/status
  - clusterapprovalrequests/status
  - resourceplacements/status
  - schedulingpolicysnapshots/status
  - resourcesnapshots/status
  - resourcebindings/status
  - stagedupdateruns/status
  - stagedupdatestrategies/status
  - approvalrequests/status
  - clusterresourceplacementevictions/status
  - works/status
  - clusterresourceplacements/finalizers
  - clusterschedulingpolicysnapshots/finalizers
  - clusterresourcesnapshots/finalizers
  - clusterresourcebindings/finalizers
  - clusterresourceoverrides/finalizers
  - clusterresourceoverridesnapshots/finalizers
  - clusterstagedupdateruns/finalizers
  - clusterstagedupdatestrategies/finalizers
  - clusterapprovalrequests/finalizers
  - resourceplacements/finalizers
  - schedulingpolicysnapshots/finalizers
  - resourcesnapshots/finalizers
  - resourcebindings/finalizers
  - resourceoverrides/finalizers
  - resourceoverridesnapshots/finalizers
  - stagedupdateruns/finalizers
  - stagedupdatestrategies/finalizers
  - approvalrequests/finalizers
  - clusterresourceplacementstatuses/finalizers
  - clusterresourceenvelopes/finalizers
  - resourceenvelopes/finalizers
  - clusterresourceplacementevictions/finalizers
  - clusterresourceplacementdisruptionbudgets/finalizers
  - works/finalizers
  verbs:
  - update
  - patch
- apiGroups:
  - fleethub.dev
  resources:
  - replicaspreads
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
- apiGroups:
  - fleethub.dev
  resources:
  - replicaspreads/status
  - replicaspreads/finalizers
  verbs:
  - update
  - patch
shared:
- apiGroups:
  - multicluster.x-k8s.io
  resources:
  - clusterprofiles
  verbs:
  - get
  - list
  - watch
  - create
  - update
  - patch
  - delete
- apiGroups:
  - multicluster.x-k8s.io
  resources:
  - clusterprofiles/status
  - clusterprofiles/finalizers
  verbs:
  - update
  - patch
