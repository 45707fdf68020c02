# Written by `make generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterprofiles.multicluster.x-k8s.io
spec:
  group: multicluster.x-k8s.io
  scope: Namespaced
  names:
    kind: ClusterProfile
    listKind: ClusterProfileList
    plural: clusterprofiles
    singular: clusterprofile
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - name: Healthy
      type: string
      jsonPath: .status.conditions[?(@.type=="ControlPlaneHealthy")].status
    - name: Version
      type: string
      jsonPath: .status.version.kubernetes
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    schema:
      openAPIV3Schema:
        type: object
        description: A cluster in the inventory that multi-cluster tools share.
        properties:
          metadata:
            type: object
          spec:
            type: object
            description: What the cluster is called, and by whom.
            properties:
              clusterManager:
                type: object
                description: The system that keeps this profile.
                properties:
                  name:
                    type: string
                    description: Its name.
                required:
                - name
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: 'clusterManager cannot change: create a new ClusterProfile'
              displayName:
                type: string
                description: The cluster's name, for people.
            required:
            - clusterManager
          status:
            type: object
            description: What is known of the cluster.
            properties:
              conditions:
                type: array
                items:
                  type: object
                  description: One aspect of an object's state.
                  properties:
                    type:
                      type: string
                      maxLength: 316
                      description: The aspect that this condition describes.
                    status:
                      type: string
                      enum:
                      - 'True'
                      - 'False'
                      - Unknown
                      description: Whether it holds.
                    reason:
                      type: string
                      minLength: 1
                      maxLength: 1024
                      description: The cause, as one word for programs.
                    message:
                      type: string
                      maxLength: 32768
                      description: The cause, for people.
                    lastTransitionTime:
                      type: string
                      format: date-time
                      description: When the status last changed.
                    observedGeneration:
                      type: integer
                      format: int64
                      minimum: 0
                      description: The generation of the object that was judged.
                  required:
                  - type
                  - status
                  - reason
                  - message
                  - lastTransitionTime
                description: ControlPlaneHealthy.
              version:
                type: object
                description: What the cluster runs.
                properties:
                  kubernetes:
                    type: string
                    description: The Kubernetes version.
              accessProviders:
                type: array
                items:
                  type: object
                  description: One way to the cluster.
                  properties:
                    name:
                      type: string
                      description: The provider's name.
                    cluster:
                      type: object
                      description: How to reach the cluster, as in a kubeconfig.
                      properties:
                        server:
                          type: string
                          description: The API server's URL. Empty if the member does not report it.
                        certificate-authority:
                          type: string
                          description: The path of a certificate authority's file.
                        certificate-authority-data:
                          type: string
                          format: byte
                          description: The certificate authority, as PEM.
                        disable-compression:
                          type: boolean
                          description: Whether answers are to come uncompressed.
                        insecure-skip-tls-verify:
                          type: boolean
                          description: Whether the server's certificate goes unchecked.
                        proxy-url:
                          type: string
                          description: The proxy to go through.
                        tls-server-name:
                          type: string
                          description: The name to expect in the server's certificate.
                        extensions:
                          type: array
                          items:
                            type: object
                            description: Settings for one client or plugin.
                            properties:
                              name:
                                type: string
                                description: Whom they are for.
                              extension:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                description: The settings.
                            required:
                            - name
                            - extension
                          description: Settings for particular clients.
                      required:
                      - server
                  required:
                  - name
                description: The ways to the cluster.
              credentialProviders:
                type: array
                items:
                  type: object
                  description: One way to the cluster.
                  properties:
                    name:
                      type: string
                      description: The provider's name.
                    cluster:
                      type: object
                      description: How to reach the cluster, as in a kubeconfig.
                      properties:
                        server:
                          type: string
                          description: The API server's URL. Empty if the member does not report it.
                        certificate-authority:
                          type: string
                          description: The path of a certificate authority's file.
                        certificate-authority-data:
                          type: string
                          format: byte
                          description: The certificate authority, as PEM.
                        disable-compression:
                          type: boolean
                          description: Whether answers are to come uncompressed.
                        insecure-skip-tls-verify:
                          type: boolean
                          description: Whether the server's certificate goes unchecked.
                        proxy-url:
                          type: string
                          description: The proxy to go through.
                        tls-server-name:
                          type: string
                          description: The name to expect in the server's certificate.
                        extensions:
                          type: array
                          items:
                            type: object
                            description: Settings for one client or plugin.
                            properties:
                              name:
                                type: string
                                description: Whom they are for.
                              extension:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                description: The settings.
                            required:
                            - name
                            - extension
                          description: Settings for particular clients.
                      required:
                      - server
                  required:
                  - name
                description: The former name of accessProviders.
              properties:
                type: array
                items:
                  type: object
                  description: One fact about the cluster.
                  properties:
                    name:
                      type: string
                      minLength: 1
                      maxLength: 253
                      description: Its name.
                    value:
                      type: string
                      minLength: 1
                      maxLength: 1024
                      description: Its value.
                    lastObservedTime:
                      type: string
                      format: date-time
                      description: When it was read.
                  required:
                  - name
                  - value
                description: Facts about the cluster.
          apiVersion:
            type: string
          kind:
            type: string
        required:
        - spec
