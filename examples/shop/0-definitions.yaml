# Apply this file first: the hub must serve these kinds before it takes their objects.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: promotions.shop.example.com
  labels: {app.kubernetes.io/part-of: shop}
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: Promotion, plural: promotions}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [percent]
              properties:
                percent: {type: integer, minimum: 1, maximum: 90}
                stackable: {type: boolean, default: false}
            status:
              type: object
              properties:
                redeemed: {type: integer}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: shippingzones.shop.example.com
  labels: {app.kubernetes.io/part-of: shop}
spec:
  group: shop.example.com
  scope: Namespaced
  names: {kind: ShippingZone, plural: shippingzones}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                countries: {type: array, items: {type: string}}
