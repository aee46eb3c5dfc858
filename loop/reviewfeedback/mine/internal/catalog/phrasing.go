package catalog

import (
	"fmt"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/pattern"
)

// Classes returns the word classes that patterns may use.
func Classes() pattern.Classes {
	return pattern.Classes{
		"ADD":     "add missing need include write lack forgot deserve require",
		"REMOVE":  "remove drop delete omit rid",
		"USE":     "use prefer switch try",
		"AVOID":   "avoid never remove drop delete replace stop",
		"SHOULD":  "should must could can need please let",
		"SURPLUS": "unnecessary unneeded redundant superfluous needless useless pointless extra extraneous spurious stray",
		"STALE":   "outdated stale obsolete inaccurate",
		"DOC":     "comment docstring doc documentation godoc jsdoc javadoc docblock",
		"A":       "a an the some this these that those any",
		"IS":      "is are be was seem look appear",
	}
}

var (
	waysToWant = []string{
		"add|missing|need|lack|forgot|deserve|require|provide A? short|brief|proper|explicit|corresponding|new? %s",
		"%s .. IS missing|needed|required", "%s missing|please", "^ %s here|too? $", "has|have no %s", "^ no %s for|here|on", "^ where is A? %s",
		"%s .. would be nice|good|great|useful|helpful", "can|could|should we|this get|have|use A? %s",
	}
	waysToReject = []string{
		"SURPLUS %s", "REMOVE of? A? %s", "%s .. IS .. SURPLUS", "%s of|around|to .. .. IS SURPLUS", "%s .. is a no op",
		"%s .. not needed|necessary|required", "no|not need for|to? A? %s",
		"^ is|are A %s .. necessary|needed", "do we really|still? need A %s",
	}
)

func phrasings(ways, things []string) []string {
	var patterns []string
	for _, thing := range things {
		for _, way := range ways {
			patterns = append(patterns, fmt.Sprintf(way, thing))
		}
	}
	return patterns
}
