"""Capping the memory of this process."""

import ctypes
import struct
import sys
from pathlib import Path

if sys.platform != "win32":
    import resource


def cap_memory(limit: int) -> None:
    """From now on an allocation past `limit` bytes fails. macOS has no such cap: see `is_over_cap`."""
    if sys.platform == "win32":
        _join_capped_job(limit)
    else:
        # Compiled code aborts when an allocation fails, and that should not fill the disk with core dumps.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform != "darwin":
            _, hard = resource.getrlimit(resource.RLIMIT_DATA)
            soft = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
            resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def is_over_cap(limit: int) -> bool:
    """Whether this process has ever held more than `limit` bytes, where the system does not prevent that."""
    return sys.platform == "darwin" and resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > limit


def peak_memory() -> int:
    """The most bytes that this process has held. Only Linux tells, and elsewhere it is 0."""
    if sys.platform != "linux":
        return 0
    # Not getrusage, whose figure starts at the parent's.
    return 1024 * int(Path("/proc/self/status").read_bytes().partition(b"VmHWM:")[2].split()[0])


if sys.platform == "win32":
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION of 64-bit Windows, with its LimitFlags and ProcessMemoryLimit.
    _JOB_LIMITS = struct.Struct("<16xI92xQ24x")
    _EXTENDED_LIMIT_INFORMATION, _LIMIT_PROCESS_MEMORY = 9, 0x100

    def _join_capped_job(limit: int) -> None:
        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = _JOB_LIMITS.pack(_LIMIT_PROCESS_MEMORY, limit)
        if not (
            kernel.SetInformationJobObject(job, _EXTENDED_LIMIT_INFORMATION, limits, len(limits))
            and kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
        ):
            raise ctypes.WinError(ctypes.get_last_error())
