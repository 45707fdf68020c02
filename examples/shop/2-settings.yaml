apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
data:
  CLUSTER: hub
  CURRENCY: EUR
---
apiVersion: v1
kind: ConfigMap
metadata: {name: pages, namespace: shop}
data:
  index.html: <h1>Tea & biscuits</h1>
---
apiVersion: v1
kind: Secret
metadata: {name: database, namespace: shop}
stringData:
  POSTGRES_PASSWORD: only-an-example
---
apiVersion: v1
kind: Secret
metadata: {name: payments, namespace: shop}
immutable: true
stringData:
  PAYMENTS_KEY: only-an-example
---
apiVersion: shop.example.com/v1
kind: Promotion
metadata: {name: spring, namespace: shop}
spec: {percent: 10}
---
apiVersion: shop.example.com/v1
kind: Promotion
metadata: {name: students, namespace: shop}
spec: {percent: 15, stackable: true}
---
apiVersion: shop.example.com/v1
kind: ShippingZone
metadata: {name: nordics, namespace: shop}
spec:
  countries: [DK, FI, SE]
