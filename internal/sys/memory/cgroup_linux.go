package memory

import (
	"os"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/shirou/gopsutil/v4/process"
)

// cgroupAvailable returns the limit of this process's cgroup, less what the process has taken. Its mapped
// files do not count, since the kernel drops their pages on demand.
func cgroupAvailable() int {
	limit, err := memlimit.FromCgroup()
	if err != nil {
		return unlimited
	}
	free := int(min(limit, unlimited))
	if own, err := (&process.Process{Pid: int32(os.Getpid())}).MemoryInfoEx(); err == nil {
		free -= int(own.RSS - own.Shared)
	}
	return free
}
