// What the views may ask of the data layer. docs/site-data.md describes the files behind it.
//
//   siteFacts(): SiteFacts
//   loadGraph(id): Promise<MapGraph>               cached, so call it early to preload
//   loadTrail(id): Promise<TrailStep[]>            the graph's ancestors, the root first
//   loadGroupPhotos(id): Promise<PhotoList>        every photo under a graph
//   loadPhoto(id): Promise<Photo>                  an edited photo's old id works too
//   loadNeighbours(photo): Promise<Neighbours>
//   loadTimeline(): Promise<Period[]>
//   allAlbums(): PagedList<Album>
//   loadAlbum(id): Promise<Album>                  an old id gives the album as it is now
//   loadTrip(id): Promise<Trip>
//   loadFolder(path): Promise<Folder>              "" is the top
//   prepareSearch(): void                          call it when the search box gets focus
//   searchPhotos(query): Promise<SearchResult>
//
// A promise rejects with NotFoundError for a stale link, and with LoadError when a data file does
// not arrive; asking again then tries again. Results may be shared, so never change one.
// Dates are ISO 8601 on the local clock, as far as known: "1958", "1958-07", "1958-07-21" or
// "1958-07-21T10:11:12". Missing or hidden text is "".

/**
 * @typedef {object} SiteFacts
 * @property {string} title
 * @property {"map" | "albums"} start
 * @property {string} root The id of the top graph.
 * @property {{photos: number, albums: number, trips: number, folders: number}} counts
 * @property {{names: boolean, dates: boolean, ratings: boolean}} has Without names there are no
 *   folders.
 * @property {string} firstDate
 * @property {string} lastDate
 * @property {ColourName[]} colours Those that some photo has, in the order of a palette.
 */

/**
 * @typedef {"red" | "orange" | "yellow" | "green" | "teal" | "blue" | "purple" | "pink" | "brown"
 *   | "black" | "grey" | "white"} ColourName
 */

/**
 * All that it takes to draw a photo.
 * @typedef {object} Tile
 * @property {string} id
 * @property {number} width Of the original, upright.
 * @property {number} height
 * @property {string} colour The dominant colour, as "#rrggbb".
 * @property {string} label For alt text: the title, caption or file name, cut short. May be "".
 * @property {string} thumbnail A relative URL.
 * @property {string} preview A relative URL.
 */

/**
 * A list of any length, of which only the part asked for is loaded.
 * @template T
 * @typedef {object} PagedList
 * @property {number} length
 * @property {(start: number, end: number) => Promise<T[]>} slice `end` may lie past the end.
 */

/**
 * @typedef {PagedList<Tile> & {indexOf: (id: string) => Promise<number>}} PhotoList
 *   `indexOf` gives -1 for a photo that is not in the list.
 */

/**
 * @typedef {object} MapNode
 * @property {string} id The child graph's id, or the photo's.
 * @property {number} count
 * @property {Tile[]} representatives Up to seven; the first is drawn.
 * @property {string | null} child
 * @property {boolean} stack Whether the child holds near-duplicates.
 * @property {number} x
 * @property {number} y
 * @property {number} size Centre and side of the square that holds the thumbnail.
 */

/**
 * @typedef {object} MapGraph
 * @property {string} id
 * @property {"internal" | "leaf" | "cluster"} kind
 * @property {number} count
 * @property {MapNode[]} nodes
 * @property {[number, number][]} edges As positions in `nodes`.
 */

/**
 * @typedef {object} TrailStep
 * @property {MapGraph} graph
 * @property {MapNode} node The node of `graph` that leads on down.
 */

/**
 * @typedef {object} PhotoDetails
 * @property {{folder: string, name: string}[]} files Each place where it lies; none if hidden.
 * @property {string} taken
 * @property {string} title
 * @property {string} caption
 * @property {string} credit
 * @property {string} camera
 * @property {string} lens
 * @property {string} exposure
 * @property {string[]} keywords
 * @property {number | null} rating
 * @property {[string, string][]} fields The catalogue's columns, as heading and value.
 * @property {string} graph The id of the graph in which it is a node.
 * @property {Album} album
 * @property {number} albumPosition Its position in `album.photos`.
 */

/** @typedef {Tile & PhotoDetails} Photo */

/**
 * @typedef {object} Neighbours
 * @property {Tile[]} near Its relative neighbours. For a photo in a stack, then those of the stack.
 * @property {Tile[]} elsewhere The most similar photos in other leaves.
 */

/**
 * Albums that follow one another in one month. A trip counts in the month in which it starts.
 * @typedef {object} Period
 * @property {number | null} year Null for undated albums.
 * @property {number | null} month From 1 to 12; null where only the year is known.
 * @property {number} start The position of its first album in `allAlbums()`.
 * @property {number} albums
 * @property {number} photos
 * @property {{start: number, albums: number}[]} trips Where its trips lie in `allAlbums()`.
 */

/**
 * @typedef {object} Album
 * @property {string} id
 * @property {string} title
 * @property {string} description
 * @property {Tile} cover
 * @property {string} firstDate
 * @property {string} lastDate
 * @property {number} position In `allAlbums()`.
 * @property {PhotoList} photos
 * @property {Trip | null} trip
 */

/**
 * @typedef {object} Trip
 * @property {string} id
 * @property {string} title
 * @property {Tile} cover
 * @property {string} firstDate
 * @property {string} lastDate
 * @property {number} position Of its first album in `allAlbums()`.
 * @property {PagedList<Album>} albums
 * @property {PhotoList} photos
 */

/**
 * @typedef {object} FolderCover
 * @property {string} path With forward slashes.
 * @property {string} name
 * @property {number} count Of photos, with those of the folders inside it.
 * @property {Tile} cover
 */

/**
 * @typedef {FolderCover & {folders: PagedList<FolderCover>, photos: PhotoList}} Folder
 *   The lists hold what lies directly in it.
 */

/**
 * A photo must meet every part that is given.
 * @typedef {object} SearchQuery
 * @property {string} [words] Each must start a word of the photo's text, or of its date.
 * @property {string} [from] A year, month or day, which is included.
 * @property {string} [to] Likewise.
 * @property {number} [rating] The fewest stars.
 * @property {ColourName} [colour]
 */

/**
 * @typedef {object} SearchResult
 * @property {PhotoList} photos In the order of the albums; `length` is the total.
 * @property {(graph: MapGraph) => Promise<number[]>} countsIn The matches under each of its nodes.
 */
