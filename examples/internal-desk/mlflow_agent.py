"""A real MLflow ResponsesAgent and ChatAgent, with no model behind them. Run it with a Python that has MLflow.

python mlflow_agent.py server PORT        serves the ResponsesAgent with MLflow's AgentServer
python mlflow_agent.py responses FOLDER   saves it, for `mlflow models serve`
python mlflow_agent.py chat FOLDER        saves the ChatAgent
"""

import sys

import mlflow
from mlflow.pyfunc import ChatAgent, ResponsesAgent
from mlflow.types.agent import ChatAgentMessage, ChatAgentResponse
from mlflow.types.responses import ResponsesAgentResponse, ResponsesAgentStreamEvent


class Leave(ResponsesAgent):
    def predict(self, request):
        return ResponsesAgentResponse(
            output=[event.item for event in self.predict_stream(request) if "item" in dict(event)]
        )

    def predict_stream(self, request):
        text = f"MLflow got {len(request.input)} message(s)."
        yield done(self.create_function_call_item("f", "c", "look_up", "{}"))
        yield done(self.create_function_call_output_item("c", "not for the user"))
        for piece in (text[:6], text[6:]):
            yield ResponsesAgentStreamEvent(**self.create_text_delta(piece, "m"))
        yield done(self.create_text_output_item(text, "m"))


class OlderLeave(ChatAgent):
    def predict(self, messages, context=None, custom_inputs=None):
        said = ChatAgentMessage(id="m", role="assistant", content=f"MLflow got {len(messages)} message(s).")
        return ChatAgentResponse(messages=[said])


def done(item):
    return ResponsesAgentStreamEvent(type="response.output_item.done", item=item)


def serve(port):
    import uvicorn
    from mlflow.genai.agent_server import AgentServer, invoke, stream

    agent = Leave()
    invoke()(agent.predict)
    stream()(agent.predict_stream)
    uvicorn.run(AgentServer("ResponsesAgent").app, host="127.0.0.1", port=port)


if __name__ == "__main__":
    kind, where = sys.argv[1:]
    if kind == "server":
        serve(int(where))
    else:
        model = Leave() if kind == "responses" else OlderLeave()
        mlflow.pyfunc.save_model(where, python_model=model, pip_requirements=["mlflow"])
