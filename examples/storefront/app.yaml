apiVersion: v1
kind: Namespace
metadata:
  name: storefront
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: storefront
  namespace: storefront
data:
  index.html: Hello from storefront
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  namespace: storefront
spec:
  replicas: 2
  selector:
    matchLabels:
      app: storefront
  template:
    metadata:
      labels:
        app: storefront
    spec:
      containers:
        - name: web
          image: nginx:1.28
          resources:
            requests:
              cpu: 250m
              memory: 128Mi
          volumeMounts:
            - name: pages
              mountPath: /usr/share/nginx/html
      volumes:
        - name: pages
          configMap:
            name: storefront
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
  namespace: storefront
spec:
  selector:
    app: storefront
  ports:
    - port: 80
