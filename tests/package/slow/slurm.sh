#!/usr/bin/env bash
# Run inside the test machine after each boot: the least Slurm, with accounting, that has one job waiting.
set -euo pipefail

install_slurm() {
  apt-get install -qq --no-install-recommends slurmctld slurmdbd slurm-client mariadb-server >/dev/null
  mariadb -e "CREATE DATABASE slurm_acct_db; CREATE USER slurm@localhost IDENTIFIED VIA unix_socket;
              GRANT ALL ON slurm_acct_db.* TO slurm@localhost"
  printf '%s\n' DbdHost=localhost SlurmUser=slurm StorageType=accounting_storage/mysql StorageUser=slurm |
    install -o slurm -m 600 /dev/stdin /etc/slurm/slurmdbd.conf
  printf '%s\n' ClusterName=tiny SlurmctldHost=localhost SlurmUser=slurm StateSaveLocation=/var/lib/slurm/slurmctld \
    AccountingStorageType=accounting_storage/slurmdbd 'NodeName=node1 NodeAddr=127.0.0.1 CPUs=4' \
    'PartitionName=batch Nodes=node1 Default=YES' >/etc/slurm/slurm.conf
  # Their units wait neither for each other nor for the address below.
  systemctl disable --now slurmctld slurmdbd
}

await() { timeout 60 sh -c "until $1; do sleep 1; done"; }

[[ -e /etc/slurm/slurm.conf ]] || install_slurm
# Slurm resolves names with AI_ADDRCONFIG, to which a machine that has only 127.0.0.1 has no IPv4.
ip address replace 127.0.0.2/8 dev lo
systemctl restart slurmdbd
await 'sacctmgr show cluster'
systemctl restart slurmctld
await sinfo
[[ $(squeue --noheader) ]] || sudo -u ada sbatch --chdir=/tmp --begin=now+30days --job-name=waits --wrap true
