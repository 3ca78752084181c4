"""The single words that an order can do without, as in “one last house” or “build the inn pronto”.

They are passed over only where the sentence cannot be read with them. A word is safe to lose because it is listed
here or because of where it stands, and never merely because we do not know it.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pbem.engine.reader import english, talk_signs
from pbem.engine.reader.english import word_set
from pbem.engine.reader.judging import starts_like_order
from pbem.engine.reader.lexicon import Lexicon
from pbem.engine.reader.patterns import is_marker, longest_at, occurs
from pbem.engine.reader.words import Word

_ANYWHERE = (english.ADJECTIVES - {"cheap", "big", "little"}) | word_set(
    "proper decent solid strong brand boring dull obvious safe risky bold greedy cunning clever smart silly daft fun "
    "cute neat tidy smashing super cracking brilliant excellent wonderful marvellous marvelous fantastic fabulous "
    "magnificent awesome amazing cool perfect valuable essential vital overdue welcome faithful beloved stupid bloody "
    "damn darn blasted wretched pesky ugly useless pointless miserable pathetic paltry meagre puny hefty chunky "
    "whopping posh swanky elegant stately noble royal fierce fearsome valiant gallant young elderly quaint "
    "delightful picturesque cozy sad slowly carefully literally basically honestly frankly seriously absolutely "
    "totally clearly surely evidently swiftly neatly nicely snugly safely firmly proudly grudgingly begrudgingly "
    "unfortunately regrettably officially formally personally specifically particularly especially still quite "
    "thing thingy pronto asap sharpish forthwith regardless anyhow anyways obvs innit pal buddy guv boss chief dude "
    "bro robot bot computer server lol haha thanx thks tks cheerio merely "
    "adorable admirable ancient attractive bonny bright bustling cheerful cheery classy comfy "
    "convenient dainty dandy dashing dependable deserving dinky dreary dusty eager fab famous "
    "feeble fiddly flashy forlorn fussy gleaming glittering glossy grumpy hardy hardworking harmless hearty "
    "heroic honest hopeless horrible horrid humdrum impressive jolly keen lavish lazy "
    "leafy lofty lonesome lowly lush luxurious majestic marauding meager mediocre merry nasty neglected nifty "
    "ornate patient peaceful plucky plump plush pleasant popular prestigious proud prudent quiet ragged "
    "reliable respectable rickety rotten rusty scruffy scrappy shabby shady sleepy snazzy snug sparkling "
    "spiffing splashy steady stout stray stubborn stunning stylish sunny superb swish tatty terrific "
    "thrifty tired tough troublesome unloved unlucky venerable wealthy weary worthy yummy "
    "admittedly bravely briskly calmly casually cautiously cheekily confidently conveniently decisively "
    "deliberately desperately eagerly easily frugally gently gingerly gleefully gracefully graciously greedily "
    "hastily heartily humbly impatiently inevitably joyfully lazily lovingly merrily modestly nervously "
    "patiently politely predictably prudently rapidly readily recklessly respectfully sensibly shamelessly "
    "smartly smugly sneakily solemnly speedily stubbornly tidily truly unashamedly unsurprisingly urgently "
    "willingly wisely amigo chum comrade matey maestro squire yo voila presto"
)
_BEFORE_A_THING = word_set(
    "last final only spare free extra new fresh more further additional single remaining leftover available existing "
    "current far main simple basic empty vacant open unused ready much big little small large huge tall long massive "
    "giant enormous favourite favorite ideal bit piece lone lonely sole solitary own matching nearby chosen "
    "trusty"
)
_NEUTRAL = word_set(
    "colour color coloured colored currency value valued number numbered price priced cost costing amount "
    "name named called marked labelled labeled showing shown listed displayed lying sitting standing waiting "
    "kind type sort variety item selection card tile token piece building board table display list "
    "mail picture map column spot place space position square area town city collection pile hand pocket purse "
    "stash wallet funds savings stock store action move order step part purchase job start beginning "
    "use using get getting make making going put putting come coming give bring send set let need want like "
    "look see know think say mean hope try please ahead along about just even very really pretty fairly "
    "first initially sure fine good possible legal allowed unpaved unbuilt unplaced unplanted "
    "ground soil ordinary normal regular standard present actual particular specific said aforementioned own worth"
)
_SOURCES = (
    "from/off/of the/my nursery/bank/shelf/shelves/counter/rack/tray/lineup/spread/depot/yard/vault/coffers/treasury/"
    "kitty/warehouse/storeroom/stockpile/forest/supplier/merchant/dealer/pool/box/bag/middle/selection/choices/options"
)
_LINKING = word_set("is are has have needs gives what")
"""Inside an order, as in “the quest what needs a route”."""
_OPENING_VERBS = word_set(
    "do use go get make have try put take pick choose select prefer grab stick pop bring hand better wanting "
    "taking choosing picking"
)
_PURPOSE = "for/towards/toward the/my/its/some/that/those | as/for/in revenge/payback/insurance/protection"
_BEFORE_A_PLACE = "up/down/over/out/round at/on/in/to/into/by"
_WEIGHTY = word_set(
    "all both each every either twice thrice double triple half halves most least max maximum min minimum less fewer "
    "many several few couple pair dozen rest other others everything anything something whatever whichever except "
    "whole entire full complete total enough plenty lot lots load loads same usual second third next previous "
    "besides excluding apart versus vs minus instead rather unless till until before after behind beyond between "
    "under above below beneath opposite left right north south east west diagonally upside backwards backside "
    "sideways inverted reverse rear alternate alternative side face way again random wrong out off away back down "
    "over around round turn year lap go time sometime someday whenever eventually afterwards conditionally "
    "provisionally tentatively tentative hypothetically theoretically mentally imaginary jk kidding joking psych "
    "nope nah cancel skip avoid leave save keep drop undo wait hold pending subject preview test example draft "
    "best worst yet anyone anybody else than nor neither why whether week weekend month"
)
"""They change what an order means, wherever they stand."""


def with_ornaments_marked(lexicon: Lexicon, clause: Sequence[Word]) -> list[Word]:
    marked = [
        replace(word, is_known=True, is_ornament=True) if _is_ornament(lexicon, clause, at) else word
        for at, word in enumerate(clause)
    ]
    return marked if any(word.has_meaning and not word.is_ornament for word in marked) else list(clause)


def _is_ornament(lexicon: Lexicon, clause: Sequence[Word], at: int) -> bool:
    word = clause[at]
    if not word.has_meaning:
        return False
    said_before = [one for one in clause[:at] if one.has_meaning]
    follows_verb = any(map(lexicon.is_verb, said_before))
    if word.text in _ANYWHERE or (word.text in _OPENING_VERBS and not said_before):
        return True
    if word.text in ("only", "time") and at == len(clause) - 1:  # “the yellow 2 only”, “auction time”
        return not longest_at("next/last/some/another time", clause, at - 1)
    if word.text in _BEFORE_A_THING or longest_at("one last/final/more", clause, at):
        return any(one.has_meaning for one in clause[at + 1 : at + 3])
    if _is_in_a_purpose(lexicon, clause, at) or (at > 2 and longest_at(_SOURCES, clause, at - 2)):
        return True
    if word.text in _NEUTRAL:
        return bool(said_before) and not (lexicon.is_verb(word) and _begins_anew(clause, at))
    if not follows_verb:
        return False
    if longest_at(_BEFORE_A_PLACE, clause, at) or (word.text == "up" and lexicon.is_verb(said_before[-1])):
        return True
    if word.text in _LINKING:
        is_command = starts_like_order(lexicon, clause) and not said_before[0].text.endswith("ing")
        return is_command and any(one.has_meaning for one in clause[at + 1 :])
    if word.text in _WEIGHTY:
        return False
    if word.text in talk_signs.MARKERS or lexicon.in_the_present(word) or (is_marker(word.text) and word.is_known):
        return False
    return not is_essential(lexicon, word) if word.is_known else _is_an_epithet(lexicon, clause, at)


def is_weighty(word: Word) -> bool:
    return word.text in _WEIGHTY


def is_essential(lexicon: Lexicon, word: Word) -> bool:
    """Whether it could name a thing, an amount or an action, or put an order in doubt."""
    if not word.has_meaning or word.text in _NEUTRAL | _ANYWHERE:
        return False
    is_doubt = word.text in _WEIGHTY | talk_signs.NEGATIONS | talk_signs.MUSINGS or occurs(talk_signs.HEDGES, [word])
    return (
        is_doubt
        or word.number is not None
        or lexicon.is_telling(word)
        or lexicon.is_verb(word)
        or word.text in lexicon.other_names
    )


def _is_in_a_purpose(lexicon: Lexicon, clause: Sequence[Word], at: int) -> bool:
    """The “wheat” of “a field for the wheat, and an inn”."""
    start = next((one for one in range(at - 1, max(0, at - 5), -1) if longest_at(_PURPOSE, clause, one)), None)
    if start is None or not any(word.has_meaning for word in clause[:start]):
        return False
    purpose = list(takewhile(lambda word: not (word.is_separator or word.text in ("on", "at")), clause[start:]))
    is_plain = not any(
        lexicon.is_id(word) or word.number is not None or word.text in _WEIGHTY or is_marker(word.text)
        for word in purpose
    )
    return is_plain and at < start + len(purpose) and not any(map(lexicon.is_verb, purpose))


def _begins_anew(clause: Sequence[Word], at: int) -> bool:
    return next(word for word in reversed(clause[:at]) if not word.is_filler).is_separator


def _is_an_epithet(lexicon: Lexicon, clause: Sequence[Word], at: int) -> bool:
    """An unknown word between “the” and a thing, unless it could be a mistyped name or a doubt."""
    word = clause[at]
    is_before_thing = any(one.is_known and one.has_meaning for one in clause[at + 1 : at + 2])
    if not (is_before_thing and clause[at - 1].text in english.DETERMINERS and word.text.isalpha()):
        return False
    return not (lexicon.is_like_name(word) or occurs(talk_signs.HEDGES, [word]))
