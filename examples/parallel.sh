#!/bin/sh
# Sends each part of a folder to one of several machines over SSH, with GNU parallel, and fetches it back.
# Each machine needs rsync, perl, and nqueens on the PATH of a login with no password prompt.
#
#   nqueens split 26 --parts 1000 --into parts
#   sh parallel.sh parts machines.txt
#   nqueens merge parts
#
# machines.txt has a line such as 1/box.example for each machine. Add a line at any time, and that machine joins.
# The part of a machine that is lost goes to another. After an interruption, the same command does the rest.
#
# A login whose name ends in -gpu0 or -gpu1 counts on that card. For a machine with two, list 1/box-gpu0 and
# 1/box-gpu1, and put this in ~/.ssh/config:
#
#   Host box-gpu*
#     HostName box.example
#     ServerAliveInterval 30
#
# parallel's own slot number, {%}, would not do: it runs on from one machine to the next.

folder=${1:?give the folder of parts, as a relative path}
machines=${2:?give the file of logins}

# shellcheck disable=SC2016 # The other machine expands these.
job='case $PARALLEL_SSHLOGIN in *-gpu[0-9]) card=--gpu=${PARALLEL_SSHLOGIN##*-gpu} ;; esac; nqueens run {} $card'

printf '%s\n' "$folder"/*.json |
  parallel --sshloginfile "$machines" --transferfile {} --return {} \
    --retries 10 --joblog "$folder/jobs.log" --resume-failed "$job"
