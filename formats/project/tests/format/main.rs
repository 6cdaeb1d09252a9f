#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bad_files;
mod bundles;
mod grids;
mod map_files;
mod renaming;
mod round_trips;

use tilesaga_project::Project;
use tilesaga_project::files::{Loaded, Part, Problem};

/// A project from its files' paths and texts. OpenStep keeps them short.
fn project(files: &[(&str, &str)]) -> Project {
    let files = files.iter().map(|(path, text)| (path.to_string(), text.as_bytes()));
    Loaded::from_memory(files).unwrap().whole().unwrap()
}

fn read(path: &str, bytes: impl AsRef<[u8]>) -> Result<Project, Problem> {
    let mut project = Project::default();
    project.read_part(&Part::at(path).unwrap(), path, bytes.as_ref()).map(|()| project)
}

fn written(project: &Project, path: &str) -> String {
    let bytes = project.write_part(&Part::at(path).unwrap()).unwrap().unwrap();
    String::from_utf8(bytes.into_owned()).unwrap()
}

const TALK: &str = "dialogs/smith.plist";

/// A conversation as a person might have written it: unsorted, and with things of its own.
const SMITH: &str = include_str!("smith.plist");

/// Every kind of definition, each mentioned wherever it can be.
fn village() -> Project {
    project(&[
        ("project.plist", "{format=1; hero=rat; currency=coin; skin={font=quill.ttf; panel={image=art.png;};}; sounds={hit=drip.ogg;}; start={map=town; place=well;};}"),
        (
            "flags.plist",
            "{met={type=bool;}; quest={type=choice; initial=new; values=(new, {name=done; journal=\"{met}\";});};}",
        ),
        (
            "items.plist",
            "{coin={sprite=look; attack=bite; onUse=({events=({type=teleport; map=town; place=well;});});};}",
        ),
        (
            "creatures.plist",
            "{rat={sprite=look; faction=wild; habitat=(sand); brain=sly; attacks=(bite); pack=({itemName=coin;});
                hooks=({on=sees; faction=wild; triggers=({events=({type=giveItem; itemName=coin;}, {type=call; routine=swarm;});});});};}",
        ),
        ("brains.plist", "{sly={behaviour=hunt; prey=wild; leader=rat; orders={sound=drip.ogg; audience=(rat);}; reactions=({command=go; does=switchBrain; brain=sly;});};}"),
        ("attacks.plist", "{bite={sprite=look; ammunition=coin; effect=fever; summon={creature=rat;}; sound=drip.ogg;};}"),
        ("effects.plist", "{fever={faction=wild; brain=sly;};}"),
        ("buttons.plist", "{whistle={label=\"{met}\"; sprite=look; triggers=({events=({type=spawn; creature=rat; at={map=town; place=well;};});});};}"),
        ("routines.plist", "{swarm={triggers=({events=({type=after; ticks=5; sprite=look; triggers=({events=({type=setBrain; brain=sly;});});},
            {type=oneOf; chances=({triggers=({events=({type=giveEffect; effect=fever; whom={who=named; name=well;};});});});});});};}"),
        ("factions.plist", "{wild={hostileTo=(wild);};}"),
        ("terrains.plist", "{sand={};}"),
        ("sprites.plist", "{look={image=art.png; frameWidth=8; frameHeight=8;};}"),
        (
            "tilesets/ground.plist",
            "{image=art.png; tileWidth=8; tileHeight=8; tiles={\"0,0\"={terrain=sand;};};}",
        ),
        ("encounters/shore.plist", "{terrain=sand; map=town; rows=({creature=rat;});}"),
        ("tests/stroll.plist", "{seed=1; actions=(n, wait); ending=dawn;}"),
        ("images/art.png", "pixels"),
        ("fonts/quill.ttf", "glyphs"),
        ("shops.plist", "{stall={rows=({itemName=coin; price=1;});};}"),
        ("speakers.plist", "{Brann={portraits=({image=art.png;});};}"),
        ("templates.plist", r#"{mat={kind=plate; position="0,0"; holds=met; states=({sprite=look; hooks=({on=enter; triggers=({events=(
            {type=openShop; shop=stall;}, {type=walk; to={map=town; place=well;};}, {type=showPicture; image=art.png;});});});});};}"#),
        ("sounds/drip.ogg", "samples"),
        (
            TALK,
            r#"{entityName=Brann; entryPoints=(a); dialog={a={text="Met: {met}";
                conditions=({type=not; params={conditions=(
                    {type=flag; params={flagName=quest; operation=equals; flagValue=new;};},
                    {type=item; params={itemName=coin;};});};});
                triggers=({events=({type=setFlag; flagName=met; flagValue=true;},
                    {type=entityStand; entityName=Brann; action=sit;}, {type=endGame; ending=dawn;});});};};}"#,
        ),
        (
            "maps/town.plist",
            r#"{width=4; height=4; tileWidth=8; tileHeight=8; tilesets=(ground); terrainNames=(sand);
                music=drip.ogg; crowds=({creature=rat; size=9; sprites=(look); escaped=met;});
                layers=({rows={0="a0*4";}; image=art.png;});
                objects={well={kind=place; position="1,1"; sound={sound=drip.ogg;}; spawner={creature=rat;};};
                    rug={kind=plate; position="3,3"; template=mat; overrides=({field={kind=sprites; name=look;}; value={kind=sprites; name=look;};},
                        {field={map=town; place=well;}; value={map=town; place=man;};}, {field={object=well;}; value={text="{met}";};});};
                    man={kind=character; position="2,2"; owner=well; contents=({itemName=coin;}); states=({place=well; route=well; sprite=look; creature=rat; conversation=smith;});};};}"#,
        ),
    ])
}
