"""What profilers put into frames and weights, and what must not show as a change."""

import json
import os
import random
import subprocess

import pytest

CLI = os.environ["DELTAGRIND_CLI"]


@pytest.fixture
def diff(tmp_path):
    def run(before, after=None, *options):
        (tmp_path / "before").write_text(before)
        (tmp_path / "after").write_text(after or before)
        command = [CLI, "diff", "--format=json", *options, "before", "after"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0 and "CRITICAL" not in done.stderr, done.stderr
        return json.loads(done.stdout)

    return run


def symbols(report):
    return [symbol for row in report["functions"] for symbol in row["before"]["symbols"]]


def names(report):
    return sorted(symbol["name"] for symbol in symbols(report))


def blamed(report):
    rows = {row["id"]: row["name"] for row in report["functions"]}
    return [rows[finding["function"]] for finding in report["findings"]]


def perf_sample(*frames, event="cycles", period=1000):
    return f"app 7 1.5: {period} {event}: \n" + "".join(f"\t{'4a0':>16} {frame}\n" for frame in frames) + "\n"


# A frame, its function and its file.
FRAMES = [
    ("work+0x1f", "work", ""),
    ("tcp_recvmsg+808", "tcp_recvmsg", ""),
    ("schedule+0x2d/0x90_[k]", "schedule", ""),
    ("libc.so.1`read+0x15", "libc.so.1`read", ""),
    ("operator++0x10", "operator+", ""),
    ("0x7f17a6c477b8", "[unknown]", ""),
    ("[libc.so.6 <7f17a6c4>]", "[libc.so.6]", ""),
    ("[perf-2210.map]", "[perf.map]", ""),
    ("[jitted-2210-7.so]", "[jitted.so]", ""),
    ("a/B.run_[j]", "a/B.run", ""),
    ("a/B.run:41_[0]", "a/B.run", ""),
    ("a.B.run(B.java:41)", "a.B.run", "B.java"),
    ("void [App] A.B::Run(int32)[QuickJitted]", "void [App] A.B::Run(int32)", ""),
    ("void [App] A.B::Run(int32)[OptimizedTier1OSR]", "void [App] A.B::Run(int32)", ""),
    ("stub<412> PreStub", "stub PreStub", ""),
    ("lambda_method37(Closure)", "lambda_method(Closure)", ""),
    ("A$$Lambda$41/0x0000000801076eb8.apply", "A$$Lambda.apply", ""),
    ("A$$Lambda$41.1239731077.apply", "A$$Lambda.apply", ""),
    ("A$$Lambda.0x00007f3c1c0a4000.apply", "A$$Lambda.apply", ""),
    ("LambdaForm$MH/1973336893.invoke", "LambdaForm$MH.invoke", ""),
    ("String$$StringConcat/0x0000000801076eb8.concat", "String$$StringConcat.concat", ""),
    ("jdk/proxy2/$Proxy87.find", "jdk/proxy/$Proxy.find", ""),
    ("GeneratedMethodAccessor12.invoke", "GeneratedMethodAccessor.invoke", ""),
    ("A$$EnhancerBySpringCGLIB$$9f3a1c2e.save", "A$$EnhancerBySpringCGLIB.save", ""),
    ("A$HibernateProxy$x7Kq2PzA.getId", "A$HibernateProxy.getId", ""),
    ("_app_views_a_html_erb___4412093312_18240 - a.erb:3", "_app_views_a_html_erb", "a.erb"),
    ("__tilt_8340", "__tilt", ""),
    ("#<Class:0x000055d0c0a81234>#call", "#<Class>#call", ""),
    ("JS:*'render /my app/s.js:61:16", "render", "/my app/s.js"),
    ("LazyCompile:~get size node:internal/util:12", "get size", "node:internal/util"),
    ("JS:^ /a/s.js:4:15", "(anonymous):4", "/a/s.js"),
    ("JS:+render", "render", ""),
    (r"work (C:\Programs (x86)\a.py:12)", "work", r"C:\Programs (x86)\a.py"),
    ("work (a.py)", "work", "a.py"),
    ("block in work - /srv/a.rb:12", "block in work", "/srv/a.rb"),
    ("sleep [c function] - (unknown)", "sleep [c function]", ""),
    ("a.py:12 - work", "work", "a.py"),
    ("/srv/a.py:Shop.work:12", "Shop.work", "/srv/a.py"),
    ("<frozen importlib._bootstrap>:_load:12", "_load", "<frozen importlib._bootstrap>"),
    ("ns::work:a.cc:12", "ns::work", "a.cc"),
    ("get(I)Ljava/lang/Object;", "get(I)Ljava/lang/Object", ""),
]
UNTOUCHED = [
    "mix<[[u8; 4]; 32]>",
    "a/B.put(Ljava/lang/String;[Ljava/util/List;)V",
    "Ljava/util/List;::get",
    "std::vector<int>::operator[](unsigned long)",
    "operator<",
    "cut(short",
    "array<int, 1 - 2>::at",
    "sha256_block_12",
    "net/http.(*conn).serve",
    "Thread.run",
    "T1",
]


@pytest.mark.parametrize("frame, name, file", FRAMES + [(name, name, "") for name in UNTOUCHED])
def test_a_frame_is_its_function(diff, frame, name, file):
    report = diff(f"main;{frame};leaf() 3\n", None, "--match=exact")
    found = {(symbol["name"], symbol["file"] or "") for symbol in symbols(report)}
    assert found == {("main", ""), (name, file), ("leaf()", "")}


@pytest.mark.parametrize(
    "root",
    [
        "[pool-1 thread tid=4312]",
        "[tid=4312]",
        "P12;T4312",
        "P12;T0:4312",
        'process 9:"sh";process 12:"python -c a;b";thread (4312): MainThread',
        "thread (0x10D8)",
        "Process64 app (12) Args: x;(Non-Activities);Threads;Thread (4312)",
        "Thread_4312",
        "tid:4312",
    ],
)
def test_a_thread_is_a_part_and_no_function(diff, root):
    text = f"{root};main;work 3\nmain;other 4\n"
    assert names(diff(text)) == ["main", "other", "work"]
    assert diff(text, None, "--threads=4312")["total"]["before"] == 3


def test_flamegraph_ids_leave_the_command(diff):
    assert names(diff("java-12/13;run 1\njava-4312;run 1\njava-?/5;run 1\n")) == ["java", "run"]


def test_namesakes_in_two_files_stay_apart(diff):
    report = diff("call - a.rb:1;call - b.rb:2 3\n", "call - a.rb:4;call - b.rb:5 3\n")
    assert sorted(row["after"]["self"] for row in report["functions"]) == [0, 3]


def test_tiers_and_compilations_are_one_function(diff):
    def run(pid):
        frames = [f"JS:{tier}f /a.js:1:2+0x3 (/tmp/perf-{pid}.map)" for tier in "~^*"]
        frames += [f"int A.g()+0x3 (/jit-{pid}/jitted-{pid}-{n}.so)" for n in (1, 2)]
        return "".join(perf_sample(frame, f" (/tmp/perf-{pid}.map)") for frame in frames)

    report = diff(run(11), run(12), "--match=exact")
    assert names(report) == ["[unknown]", "f", "int A.g()"]
    assert {row["status"] for row in report["functions"]} == {"unchanged"}
    assert diff(run(11), None, "--dsos=perf-11.map")["total"]["before"] == 3000


@pytest.mark.parametrize("width", [1, 4, 8])
def test_frames_indented_with_spaces(diff, width):
    assert names(diff(perf_sample("add", "main").expandtabs(width))) == ["add", "main"]


@pytest.mark.parametrize("spelling", ["cpu_{}/cycles/", "cpu_{}/cycles/P", "cpu_{}/cycles:Pu/", "armv8_{}/cycles/"])
def test_all_kinds_of_core_are_one_measure(diff, spelling):
    core, atom = (perf_sample("f (/a)", event=spelling.format(kind)) for kind in ("core", "atom"))
    report = diff(core + atom, atom * 3 + core)
    assert (report["event"], report["total"]["before"], report["total"]["after"]) == ("cycles", 2000, 4000)
    assert [event["after"] for event in report["events"]] == [4000, 1000, 3000]
    assert diff(perf_sample("f (/a)"), atom + core)["total"]["delta"] == 1000


@pytest.mark.parametrize("other, n_warnings", [("cycles:ppp", 1), ("cycles:k", 1), ("cycles/freq=9/uH", 0)])
def test_another_scope_is_warned_of(diff, other, n_warnings):
    report = diff(perf_sample("f (/a)", event="cycles:u"), perf_sample("f (/a)", event=other))
    assert ["cycles:u" in warning for warning in report["warnings"]] == [True] * n_warnings


@pytest.mark.parametrize("depth, n_warnings", [(126, 0), (127, 2), (128, 0)])
def test_stacks_cut_at_the_usual_limit_are_warned_of(diff, depth, n_warnings):
    assert len(diff(perf_sample(*["f (/a)"] * depth))["warnings"]) == n_warnings


def test_fractions_are_kept(diff):
    report = diff("a;b 0.063\na;c 4.1e-02\n" + "a;d 0.0000004\n" * 10, "a;b 0.189\na;c 0.0412\n")
    assert (report["total"]["before"], report["total"]["after"]) == (104004, 230200)
    assert blamed(report) == ["b"]
    assert diff("a;b 2\n", "a;b 2.5\n")["total"]["delta"] == 500000


@pytest.mark.parametrize("unit", [1e-6, 1, 1000])
def test_jitter_in_times_is_no_finding(diff, unit):
    rand = random.Random(1)

    def run(slowdown):
        times = {"read": 4.8e6 * slowdown, "check": 2.9e6, "post": 6.2e6, "log": 4e4}
        return "".join(f"main;{name} {round(t * rand.uniform(0.99, 1.01)) * unit}\n" for name, t in times.items())

    assert [blamed(diff(run(1), run(1))) for _ in range(5)] == [[]] * 5
    assert blamed(diff(run(1), run(1.15))) == ["read"]


def test_austin_says_what_a_sample_weighs(diff):
    def run(n):
        return "# austin: 3.7.0\n# interval: 1000\n\n" + "P1;T0:2;a.py:f:1 1057\n" * n + "P1;T0:2;a.py:g:1 1061\n" * 20

    assert blamed(diff(run(20), run(26))) == []
    assert blamed(diff(run(20), run(80))) == ["f"]
