paths: [templates]
snapshot: [cluster.yaml]
namespace: platform
