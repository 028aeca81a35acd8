#!/bin/sh
# Works through a folder of parts with a Slurm job array. Every node must see the folder, and have nqueens.
#
#   nqueens split 26 --parts 1000 --into parts
#   sbatch --array=1-50 --cpus-per-task=16 --time=12:00:00 slurm.sh parts 715m
#   nqueens merge parts
#
# The second argument is a time a little below Slurm's own limit. A task that reaches it saves its part and
# queues again. The part of a node that dies is taken over by another task. Submit the same line again at any
# time to add tasks. Further arguments go to nqueens run, such as --device gpu beside sbatch's --gpus=1.

#SBATCH --job-name=nqueens
#SBATCH --requeue
#SBATCH --open-mode=append

folder=${1:?give the folder of parts}
limit=${2:?give a time limit, such as 715m}
shift 2

nqueens run "$folder" --time-limit "$limit" --workers "${SLURM_CPUS_ON_NODE:-1}" "$@"
status=$?
if [ "$status" -eq 75 ]; then
  # The bare job id would name the whole array in one of its tasks.
  exec scontrol requeue "${SLURM_ARRAY_JOB_ID}_${SLURM_ARRAY_TASK_ID}"
fi
exit "$status"
