"""New values for a request that has been proposed, refused or carried out: "no, make it 10", "and the other one?"."""

import re
from dataclasses import replace
from typing import Any

from supervisor.actions.record import Action
from supervisor.dialogue.commands import AskAbout, Chat, Command, Set, Start
from supervisor.dialogue.state import Details, Task
from supervisor.languages.text import stems
from supervisor.understanding.arguments import Arguments, each_of
from supervisor.understanding.routing.clauses import clauses_of
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.values.edits import edited, is_like, is_part_of
from supervisor.understanding.values.reading import Reading
from supervisor.understanding.values.references import Reference, noun_of
from supervisor.workspace.agents import HANDOFF, SMALL_TALK

LONGEST_WORDS, FRAGMENT_WORDS = 45, 6


async def correction(scene: Scene, text: str, *, correcting: bool) -> list[Command]:
    """`correcting` where a yes or a no stood before these words."""
    has, state = scene.words.has, scene.state
    tasks = [task for task in scene.current if task.action] or state.past[-1:]
    if not scene.current and state.past and not scene.proposes(state.past[-1].tool):
        tasks += [task for task in state.past[-3:-1] if scene.proposes(task.tool)][-1:]
    tasks = [task for task in tasks if scene.can_serve(task.agent, task.tool) and not scene.searches(task.tool)]
    if not tasks or len(text.split()) > LONGEST_WORDS:
        return []
    route, *more = await scene.routed(text)
    is_remark = (await scene.remark(text)).kind == "correcting"
    correcting = correcting or has("correction", text) or has("refusing_start", text) or is_remark
    adding = has("follow_up", text) and not (has("correction", text) or has("refusing_start", text))
    if route.sure and route.agent == HANDOFF:
        return []
    found = []
    for task in tasks:
        arguments = scene.arguments(task.agent, task.tool, task)
        if reading := await _new_values(scene, text, task, arguments, None if more else route, correcting, is_remark):
            found.append((task, arguments, reading))
    named = [each for each in found if _names(scene, text, *each)] or found
    if len(named) > 1 and scene.current:
        scene.note_about(task for task, *_ in named)
        return [Chat("which_one")]
    if not named:
        return [Set(tasks[0].id)] if not more and await _only_states_an_amount(scene, text, tasks[0], route) else []
    task, arguments, reading = named[0]
    scene.note_about([task])
    lists = [reference.listed for reference in reading.references.values() if reference.listed]
    if lists:  # an open task's list grows. What is out of the customer's hands gets a request of its own
        adding = not state.task(task.id) and (adding or any(each.change == "add" for each in lists))
        arguments.known = {n: v for n, v in arguments.known.items() if not (adding and n in reading.references)}
    scene.weigh(arguments, reading)
    first, *others = await arguments.details(reading)
    if adding and _is_another_thing(task, first, arguments):  # an amount was for the first thing alone
        kept = Details(values={n: v for n, v in task.details.values.items() if n not in arguments.of_kind("money")})
        return [Start(task.agent, task.tool, task.text, kept.updated(details)) for details in [first, *others]]
    further = [Start(task.agent, task.tool, task.text, task.details.updated(details)) for details in others]
    if state.task(task.id):
        return [Set(task.id, first), *further]
    action = scene.actions.get(task.action or "")
    if (
        action
        and (action.waits_for_staff or action.status in ("settling", "succeeded"))
        and not others
        and _changes_nothing(task, first, action)
    ):
        return [AskAbout(action.id)]
    return [Start(task.agent, task.tool, task.text, task.details.updated(first), corrects=task.action), *further]


async def _only_states_an_amount(scene: Scene, text: str, task: Task, route: Route) -> bool:
    """ "The letter says $12" asks for no letter: the amount fits only the open proposal."""
    if not scene.state.task(task.id) or route.tool in (None, task.tool):
        return False
    if any(clause.question or scene.readers.router.splitter.asks(clause) for clause in clauses_of(text, scene.words)):
        return False
    arguments, other = scene.arguments(task.agent, task.tool, task), scene.arguments(route.agent, route.tool or "")
    if (
        not arguments.of_kind("money")
        or other.of_kind("money")
        or not scene.readers.values.has_amount(text, scene.context.language)
    ):
        return False
    return arguments.things_in(await arguments.read(text)) <= set(map(str, task.details.arguments.values()))


def _changes_nothing(task: Task, details: Details, action: Action) -> bool:
    amounts = {f"{action.amount:f}", f"{action.amount.normalize():f}"} if action.amount else set()
    known = task.details.arguments
    return not details.doubts and all(str(v) in {str(known.get(n)), *amounts} for n, v in details.arguments.items())


def _is_another_thing(task: Task, details: Details, arguments: Arguments) -> bool:
    things = arguments.of_kind("reference")
    changed = [name for name, value in details.values.items() if value.value != task.details.arguments.get(name)]
    return not task.action or any(name in things for name in [*changed, *details.doubts])


def _names(scene: Scene, text: str, task: Task, arguments: Arguments, reading: Reading) -> bool:
    own = {each for value in task.details.arguments.values() for each in each_of(value)}
    return scene.names(task.tool, text) or not arguments.things_in(reading).isdisjoint(own)


async def _new_values(
    scene: Scene, text: str, task: Task, arguments: Arguments, route: Route | None, correcting: bool, is_remark: bool
) -> Reading:
    """Empty where the words are no correction of this task. `route` is None where they hold several requests."""
    if task.declined and not correcting:
        return Reading()
    has, reading = scene.words.has, await arguments.read(text, task.asking)
    if _changes_a_list(scene, task, arguments, reading, correcting):
        return reading
    elsewhere = bool(route and route.sure and route.tool not in (None, task.tool) and not route.mention)
    if not scene.proposes(task.tool):
        return (
            reading
            if _goes_on_reading(scene, text, arguments, reading, route, is_remark and not elsewhere)
            else Reading()
        )
    is_plea = has("polite_request", text) and _taught(scene, arguments, reading)
    if elsewhere and has("question", text) and not (is_remark or is_plea):
        return Reading()
    differs = any(str(value) != str(task.details.arguments.get(name)) for name, value in reading.values.items())
    turns_off = any(value is False for value in reading.values.values())
    if scene.readers.router.mentions.kind(task.tool, text) and not (
        differs and (correcting or turns_off) and not elsewhere
    ):
        return Reading()
    other_action = bool(route and elsewhere and scene.proposes(route.tool))
    if not (other_action and scene.names(route.tool or "" if route else "", text)):
        mended = _mended_text(scene, text, task, arguments, reading, correcting, is_remark)
        if mended and not await _names_another_thing(task, arguments, reading):
            return mended
    if arguments.says_no_more(reading, repeating=correcting):
        asks_about_it = "?" in text and not correcting and task.action and not scene.state.task(task.id)
        return Reading() if asks_about_it else reading
    for clause in clauses_of(text, scene.words)[:2] if reading and not other_action else ():
        if has("correction", clause.text) and arguments.says_no_more(
            part := await arguments.read(clause.text), repeating=True
        ):
            return replace(part, values=_taught(scene, arguments, reading) | part.values)  # the rest gives the reason
    taught = _taught(scene, arguments, reading)
    if scene.state.task(task.id) and any(str(v) != str(task.details.arguments.get(n)) for n, v in taught.items()):
        is_another = arguments.things_in(reading) - set(map(str, task.details.arguments.values()))
        if not is_another and not (elsewhere and route and scene.names(route.tool or "", reading.rest)):
            return reading
    if not route or other_action or (has("question", text) and not is_remark):
        return Reading()
    is_nothing_else = not route.is_request and scene.state.task(task.id) and len(text.split()) <= FRAGMENT_WORDS
    if reading and (is_remark or (correcting and not elsewhere) or (differs and is_nothing_else)):
        return reading
    return _what_is_wrong(scene, text, task, arguments) if is_remark and scene.state.task(task.id) else Reading()


def _taught(scene: Scene, arguments: Arguments, reading: Reading) -> dict[str, Any]:
    """The values of which the tool's examples show how they are said, so that no word of correction is needed."""
    taught = scene.readers.values.vocabulary.taught(arguments.tool)
    return {name: value for name, value in reading.values.items() if name in taught}


def _changes_a_list(scene: Scene, task: Task, arguments: Arguments, reading: Reading, correcting: bool) -> bool:
    """ "Also C", "without A", "only B". After a no, a thing with no such word is meant in place of the last."""
    lists = {name: each.listed for name, each in reading.references.items() if each.listed}
    if not lists or not scene.state.task(task.id) or not arguments.says_no_more(reading, repeating=True):
        return False
    for name, listed in lists.items():
        if correcting and not listed.change and not listed.unwanted:
            reading.references[name] = replace(reading.references[name], listed=replace(listed, change="correct"))
    return correcting or arguments.says_no_more(reading) or any(each.change or each.unwanted for each in lists.values())


async def _names_another_thing(task: Task, arguments: Arguments, reading: Reading) -> bool:
    """A number that is no candidate's id may well be a part of the text."""
    if not (others := arguments.things_in(reading) - {str(value) for value in task.details.arguments.values()}):
        return False
    listed = {str(each.value) for name in reading.references for each in await arguments.candidates(name)}
    return not listed or not others.isdisjoint(listed)


def _goes_on_reading(
    scene: Scene, text: str, arguments: Arguments, reading: Reading, route: Route | None, is_remark: bool
) -> bool:
    """ "And the blue one, then?" asks the same of another thing."""
    if arguments.says_no_more(reading):
        return not (route and route.sure and route.agent == SMALL_TALK and not re.search(r"\d", text))
    if not route or not arguments.things_in(reading):
        return False
    is_bare = len(text.split()) <= FRAGMENT_WORDS and not scene.words.has("request", text.replace("?", ""))
    acts = scene.proposes(route.tool) and (scene.names(route.tool or "", text) or not is_bare)
    return (is_bare or is_remark) and not acts


def _what_is_wrong(scene: Scene, text: str, task: Task, arguments: Arguments) -> Reading:
    """ "That is the wrong date", or "not that one": the value is asked for again."""
    things = arguments.of_kind("reference")
    named = [name for name in arguments.tool.parameters if not stems(noun_of(name)).isdisjoint(stems(text))]
    if not (wrong := named or (things if scene.words.has("wrong_one", text) else [])):
        return Reading()
    if wrong[0] in things:
        return Reading(references={wrong[0]: Reference(ruled_out=True)})
    return Reading(unclear={wrong[0]} - set(arguments.of_kind("message")))


def _mended_text(
    scene: Scene, text: str, task: Task, arguments: Arguments, reading: Reading, correcting: bool, is_remark: bool
) -> Reading:
    """A free text of which one piece is corrected. Where only a part is given, the whole is asked for."""
    for name in arguments.of_kind("text"):
        before, value = str(task.details.arguments.get(name) or ""), reading.values.get(name)
        if not before or reading.values.keys() - {name} or (value and not is_part_of(str(value), before)):
            continue
        if (correcting or task.action) and (mended := edited(before, text, scene.words, correcting=correcting)):
            return Reading({name: mended})
        if scene.readers.values.vocabulary.has_parts(arguments.tool, name):
            has, has_number = scene.words.has, re.search(r"\d", text)
            is_short = len(text.split()) <= FRAGMENT_WORDS and has_number and scene.state.task(task.id)
            is_fragment = is_short and not any(has(concept, text) for concept in ("question", "stalling", "thanks"))
            about_the_text = is_remark and (has_number or is_like(text, before) or has("part_of_text", text))
            if (value and (correcting or arguments.says_no_more(reading))) or is_fragment or about_the_text:
                return Reading(unclear={name})
    return Reading()
