package library

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
)

// DefaultDir returns the platform's place for the user's library. Root's is
// outside its home, which the private Postgres could not enter.
func DefaultDir() (string, error) {
	const name = "polyshelf"
	variable, underHome := "XDG_DATA_HOME", ".local/share"
	switch runtime.GOOS {
	case "windows":
		variable, underHome = "LocalAppData", "AppData/Local"
	case "darwin":
		underHome = "Library/Application Support"
	}
	if os.Geteuid() == 0 {
		return "/var/lib/" + name, nil
	}
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Join(dir, name), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("there is no default place for the library, so give --data: %w", err)
	}
	return filepath.Join(home, underHome, name), nil
}
