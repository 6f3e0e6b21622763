import json
import os
import subprocess
import sys

import pytest

import photogrove


def test_init_then_a_bare_build(project):
    project.add_many(3)
    assert project.run("init", "photos").returncode == 0
    result = project.run("build")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("3 photos in 1 album")
    assert result.stdout.endswith(f"Open {project.site / 'index.html'}\n")
    assert "already here" in project.run("init", "photos").stderr


def test_json_is_alone_on_standard_output(project):
    project.add_many(2)
    (project.photos / "bad.jpg").touch()
    result = project.run("build", "photos", "--json", "--strict")
    report = json.loads(result.stdout)
    counts = [report[key] for key in ["photos", "added", "removed", "decoded", "skipped"]]
    assert (result.returncode, counts) == (1, [2, 2, 0, 2, 1])


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("build", 2, "Name a folder"),
        ("build nowhere", 2, "does not exist"),
        ("build photos", 1, "No photos"),
        ("build photos --titel x", 2, "--title"),
        ("build photos --tree papr", 2, "Did you mean 'paper'?"),
        ("build photos --jobs 0", 2, "from 1 to"),
        ("build photos --css nothing.css", 2, "nothing.css"),
        ("build photos --config nothing.toml", 2, "nothing.toml"),
        ("export -o x.json", 1, "no state"),
        ("export --format xml -o x", 2, "graphml"),
        ("serve", 1, "not a photogrove site"),
        ("serve --watch", 2, "photogrove init"),
        ("publish", 1, "not a photogrove site"),
        ("init .. --github", 2, "move"),
        ("biuld", 2, "biuld"),
    ],
)
def test_a_mistake_gets_one_line(project, arguments, status, message):
    result = project.run(*arguments.split())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (status, "", 1)
    assert message in result.stderr


def test_help_version_and_completion_load_nothing_heavy(project):
    assert project.run("--version").stdout == f"photogrove {photogrove.__version__}\n"
    result = project.run("build", "--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.stdout.index("Examples") < result.stdout.index("--title")
    assert result.stdout.index("--title") < result.stdout.index("--branching")
    assert "numpy" not in result.stderr
    typed = {"COMP_WORDS": "photogrove build --albums co", "COMP_CWORD": "3"}
    result = project.run(env=os.environ | typed | {"_PHOTOGROVE_COMPLETE": "bash_complete"})
    assert result.stdout.split() == ["plain,combined", "plain,content"]


@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX terminal and shell")
def test_a_terminal_gets_a_progress_bar_and_open_starts_the_browser(project):
    import pty
    import termios

    project.add_many(300)
    slow = "import time\ndef hook(path): path.endswith('.jpg') and time.sleep(0.005)"
    browser = {"BROWSER": "sh -c 'echo $0 > opened' %s"}
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, "-m", "photogrove", "build", "photos", "--open", "--jobs", "1"]

    subprocess.run(command, stderr=terminal, env=project.environment_with(slow) | browser)

    os.write(terminal, b"\n")
    assert b"photos/s" in os.read(screen, 100_000)
    assert (project.root / "opened").read_text().strip() == (project.site / "index.html").as_uri()


def test_a_script_needs_no_main_guard(project):
    project.add_many(3)
    script = "import photogrove\nprint(photogrove.build('photos', 'site', title='Ours').photos)\n"
    (project.root / "script.py").write_text(script)
    result = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("3\n", "")
