import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from supervisor.encoder.graph import Graph
from supervisor.encoder.packing import write_graph

TABLE = np.arange(400 * 8, dtype=np.float32).reshape(400, 8)
IDS = np.array([[3, 399, 0], [7, 7, 1]])


@pytest.mark.parametrize(("looked_up", "width"), [("input_ids", 8), ("copied", 0)])
def test_a_graph_gives_the_same_whether_or_not_its_table_can_be_moved_out(tmp_path, looked_up, width):
    nodes = [
        helper.make_node("Identity", ["input_ids"], ["copied"]),
        helper.make_node("Gather", ["table", looked_up], ["rows"]),
        helper.make_node("MatMul", ["rows", "weights"], ["output"]),
    ]
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["batch", "length"])],
        [helper.make_tensor_value_info("output", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(TABLE, "table"), numpy_helper.from_array(np.ones((8, 64), np.float32), "weights")],
    )
    onnx.save(helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 20)]), tmp_path / "whole")
    write_graph(tmp_path / "whole", tmp_path)
    loaded = Graph(tmp_path)
    assert np.array_equal(loaded.run("output", {"input_ids": IDS})[..., 0], TABLE[IDS].sum(axis=-1))
    assert np.array_equal(loaded.rows(IDS), TABLE[IDS][..., :width])
