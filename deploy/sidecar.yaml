# An application with the proxy beside it. The containers of a pod share loopback, so no other pod
# reaches the proxy's MySQL port. Needs Kubernetes 1.29 or later.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
spec:
  replicas: 2
  selector:
    matchLabels:
      app: reports
  template:
    metadata:
      labels:
        app: reports
    spec:
      terminationGracePeriodSeconds: 60
      containers:
        - name: reports
          image: reports:latest # Your application.
          env:
            - { name: DB_HOST, value: 127.0.0.1 }
            - { name: DB_PORT, value: "3307" }
      initContainers:
        - name: dormer
          image: dormer:latest # Built from deploy/Dockerfile.
          restartPolicy: Always # A sidecar: it starts before the application and stops after it.
          env:
            # Encrypted whenever the application asks for TLS. DORMER_PROXY_BACKEND_CA verifies it too.
            - { name: DORMER_PROXY_BACKEND, value: "mysql://mysql.example.com:3306" }
            - { name: DORMER_PROXY_MONITOR, value: "0.0.0.0:9307" } # The kubelet is not on loopback.
            - { name: DORMER_PROXY_MEMORY, value: 256m }
            - { name: DORMER_PROXY_SPILL_LIMIT, value: 2g } # For each query.
          ports:
            - { name: monitor, containerPort: 9307 }
          startupProbe:
            httpGet: { path: /health, port: monitor }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /health, port: monitor }
          resources:
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: spill, mountPath: /tmp }
      volumes:
        - name: spill
          emptyDir: { sizeLimit: 10Gi }
