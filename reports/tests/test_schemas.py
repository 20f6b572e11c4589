"""Real reports against the published schemas."""

import importlib
import json
import os
import subprocess
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from outputs import BUILD, MARKUP, SOURCE, arbiter, faulty_engine, outputs

SCHEMAS = SOURCE / "reports/schema"
Validator = importlib.import_module("jsonschema").Draft202012Validator  # it has no type stubs


def load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def closed(schema: Any, root: Any = None) -> Any:
    """With references resolved, and no field allowed that the schema does not describe."""
    if not isinstance(schema, dict):
        return schema
    root = root or schema
    if schema.get("$ref", "").startswith("#/"):
        _, section, name = schema["$ref"].split("/")
        return closed(root[section][name], root)
    result = {key: closed(value, root) for key, value in schema.items() if key != "$ref"}
    if "$ref" in schema:
        base = closed(load(SCHEMAS / schema["$ref"]))
        result["properties"] = {**base["properties"], **result.get("properties", {})}
        result["required"] = base["required"] + result.get("required", [])
    return {**result, "additionalProperties": False} if "properties" in result else result


def violations(name: str, document: Any) -> list[str]:
    validator = Validator(closed(load(SCHEMAS / f"{name}.schema.json")))
    return [f"{list(error.path)}: {error.message}" for error in validator.iter_errors(document)]


def is_valid_junit(xml: bytes) -> bool:
    command = ["xmllint", "--noout", "--quiet", "--schema", str(SCHEMAS / "junit.xsd"), "-"]
    return subprocess.run(command, input=xml, capture_output=True).returncode == 0


class Schemas(unittest.TestCase):
    def test_every_command_writes_what_its_schema_describes(self) -> None:
        for schema in SCHEMAS.glob("*.schema.json"):
            Validator.check_schema(load(schema))
            name = schema.name.split(".")[0]
            documents = list(outputs().glob(f"{name}-*.json"))
            self.assertTrue(documents or name == "finding", f"no output for {name}")
            for path in documents:
                with self.subTest(path.name):
                    self.assertEqual(violations(name, load(path)), [])

    def test_a_damaged_finding_is_not_valid(self) -> None:
        for damage in ({"expected": 20}, {"kind": "odd"}, {"undescribed": 1}):
            document = load(outputs() / "check-findings.json")
            document["findings"][0].update(damage)
            self.assertEqual(len(violations("check", document)), 1)

    def test_junit_is_valid_and_passes_only_what_conforms(self) -> None:
        for path in outputs().glob("check-*.json"):
            with self.subTest(path.name):
                xml = (outputs() / f"{path.stem.removeprefix('check-')}.xml").read_bytes()
                self.assertTrue(is_valid_junit(xml))
                self.assertFalse(is_valid_junit(xml.replace(b" tests=", b" test=")))
                suite = ElementTree.fromstring(xml)[0]
                elements = {"tests": "testcase", "failures": "*/failure", "errors": "*/error"}
                counts = {key: len(suite.findall(query)) for key, query in elements.items()}
                self.assertEqual(counts, {key: int(suite.attrib[key]) for key in elements})
                conforms = load(path)["verdict"] == "conforms"
                self.assertEqual(counts["failures"] + counts["errors"] == 0, conforms)

    def test_a_hostile_file_name_stays_one_word_of_the_reproduce_command(self) -> None:
        report = load(outputs() / "check-files.json")
        self.assertIn(MARKUP, report["findings"][0]["source"]["file"])
        environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
        for command in [report["command"], *(item["reproduce"] for item in report["findings"])]:
            done = subprocess.run(
                ["sh", "-c", command], cwd=outputs(), env=environment, capture_output=True
            )
            self.assertEqual(done.returncode, 1, command)
            self.assertNotIn(b"\x1b", done.stdout + done.stderr)
        self.assertFalse((outputs() / "injected").exists())

    def test_exported_findings_fail_the_faulty_engine_only(self) -> None:
        arbiter(outputs(), 0, "check", "f.epd")
        for fault in ("castles_out_of_check", "right_survives_rook_capture"):
            arbiter(outputs(), 1, "check", "f.epd", *faulty_engine(outputs(), fault))
