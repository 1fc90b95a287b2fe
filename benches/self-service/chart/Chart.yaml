# A self-service extension: teams book pools of build runners, and the platform's desk hands out the seats.
# It is here because it is costly to probe. benches/ratios measures it as `probes`:
#
#   fanout lint chart -s cluster.yaml -n runner-desk
apiVersion: v2
name: runner-desk
version: 0.1.0
