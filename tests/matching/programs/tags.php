<?php
// Collects the tags of posts. The recording script swaps the lines that are marked Before and After.
// After: function unused() { return 0; }

class Blog
{
    private array $tags = [];

    public function add(string $tag): void
    {
        $this->tags[$tag] = $tag; // Before
        // After: $this->tags = array_unique(array_merge($this->tags, [$tag]), SORT_REGULAR);
    }
}

$blog = new Blog();
$tags = array_map(
    fn (int $i): string => "tag" . $i,
    range(1, 400)
);
array_walk(
    $tags,
    fn (string $tag) => $blog->add($tag)
);
