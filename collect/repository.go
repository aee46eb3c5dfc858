package collect

// A Visibility says who can read a repository.
type Visibility string

// The visibilities.
const (
	Public   Visibility = "public"
	Internal Visibility = "internal" // to the members of an enterprise
	Private  Visibility = "private"
)

// A Repository is what GitHub says of a repository now.
type Repository struct {
	Name       string     `json:"name"` // OWNER/NAME, after any rename
	Visibility Visibility `json:"visibility"`
	// DefaultBranch is zero if the repository has no commit.
	DefaultBranch Ref `json:"default_branch,omitzero"`
}
