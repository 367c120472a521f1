#!/usr/bin/python3
"""container.py [--no-landlock] COMMAND...: runs a command where, as in Docker, no namespace can be made."""

import errno
import os
import sys

import seccomp

NEW_MOUNTS, NEW_USERS = 0x20000, 0x10000000

command = sys.argv[1:]
rules = seccomp.SyscallFilter(seccomp.ALLOW)
if command[0] == "--no-landlock":
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    del command[0]
rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # Its flags are out of a filter's sight.
rules.add_rule(seccomp.ERRNO(errno.EPERM), "unshare")
for flag in NEW_MOUNTS, NEW_USERS:
    rules.add_rule(seccomp.ERRNO(errno.EPERM), "clone", seccomp.Arg(0, seccomp.MASKED_EQ, flag, flag))
rules.load()
os.execvp(command[0], command)
